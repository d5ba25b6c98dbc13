// What each collector's barriers do, in plain words.
'use strict';

const COLLECTOR_TITLES = {
  serial: 'Serial',
  parallel: 'Parallel',
  g1: 'G1',
  zgc: 'ZGC',
  shenandoah: 'Shenandoah',
  epsilon: 'Epsilon',
};
const collectorTitle = (jvm) => COLLECTOR_TITLES[jvm.collector] ?? 'An unknown collector';

/** The ways in which a barrier hands work to the collector. A full buffer is an enqueue too. */
const SLOW_WORK = [
  {
    name: 'card enqueues',
    plainly: 'report a changed old object',
    paths: ['card_enqueue', 'card_buffer_full'],
    help: 'Stores that made the collector rescan a piece of the old heap',
    advice: 'It puts references into long-lived objects. Update fewer of them, or keep primitives there.',
  },
  {
    name: 'SATB enqueues',
    plainly: 'save an overwritten reference',
    paths: ['satb_enqueue', 'satb_buffer_full'],
    help: 'Stores whose old value had to be saved, because the collector was marking',
    advice:
      'It overwrites references while the collector marks. Overwrite fewer, or mark less often with a larger heap.',
  },
  {
    name: 'slow loads',
    plainly: 'repair a reference',
    paths: ['load_slow'],
    help: 'Loads that had to repair a reference for the collector',
    advice: 'It is the first to read many references in each GC cycle. A larger heap means fewer cycles.',
  },
  {
    name: 'slow stores',
    plainly: 'report a changed field',
    paths: ['store_slow'],
    help: 'Stores that had to report a field to the collector',
    advice: 'It is the first to write many fields in each GC cycle. A larger heap means fewer cycles.',
  },
];

/** For a site or the totals; absent where none of the paths was measured. */
const slowCount = (owner, work) => sumKnown(work.paths.map((path) => owner?.paths?.[path]));
const slowBasis = (owner, work) => owner?.pathBasis?.[work.paths[0]];

/** Without sampling, only some loads can be watched, so their slow path's count is a lower bound. */
const isPartial = ({ run }, path) => path === 'load_slow' && run.paths !== 'sampled';
const isSlowPath = (path) => SLOW_WORK.some((work) => work.paths.includes(path));

// A step is the test that the barrier makes, the path that leaves there, and what that path means.
const SATB_BARRIER = {
  title: 'Before each reference store: the marking barrier',
  runsOn: 'stores',
  purpose: 'While the collector looks for live objects, it must hear of every reference that is overwritten.',
  steps: [
    ['Is the collector marking?', 'satb_inactive', 'No: nothing to do'],
    ['Was the old value null?', 'satb_null', 'Yes: nothing to save'],
    ['Is there room in the buffer?', 'satb_enqueue', 'Yes: save the old value'],
    ['Otherwise', 'satb_buffer_full', 'Call the JVM for room'],
  ],
};
const G1_CARD_BARRIER = {
  title: 'After each reference store: the card barrier',
  runsOn: 'stores',
  purpose:
    'G1 collects a few regions of the heap at a time, so it must know what points into them. It flags the small ' +
    'piece of heap that was written, a “card”, and scans that card later.',
  steps: [
    ['Both objects in one region?', 'card_same_region', 'Yes: nothing to do'],
    ['Is the new value null?', 'card_null', 'Yes: nothing to do'],
    ['Is the written object young?', 'card_young', 'Yes: it is scanned anyway'],
    ['Is its card already flagged?', 'card_dirty', 'Yes, after a memory fence'],
    ['Is there room in the buffer?', 'card_enqueue', 'Yes: flag and queue it'],
    ['Otherwise', 'card_buffer_full', 'Call the JVM for room'],
  ],
};
const CARD_MARK_BARRIER = {
  title: 'After each reference store: the card mark',
  runsOn: 'stores',
  purpose:
    'To collect young objects alone, the collector must know which old objects point to them. So each store flags ' +
    'the small piece of heap that was written, a “card”, and the next pause scans the flagged cards of old objects.',
  steps: [['No test', 'card_mark', 'Write one byte to flag the card']],
};
const LOAD_BARRIER = {
  title: 'On each reference load: the load barrier',
  runsOn: 'loads',
  purpose: 'This collector moves objects while the program runs, so each reference is checked as it is read.',
  steps: [
    ['Is the reference up to date?', 'load_fast', 'Yes: use it'],
    ['Otherwise', 'load_slow', 'Repair it, perhaps moving the object'],
  ],
};
const ZGC_STORE_BARRIER = {
  title: 'Before each reference store: the store barrier',
  runsOn: 'stores',
  purpose: 'The collector must hear of the first write to each field in each of its cycles.',
  steps: [
    ['Is the field already known in this cycle?', 'store_fast', 'Yes: just store'],
    ['Otherwise', 'store_slow', 'Report the field and its old value'],
  ],
};

function barriersOf(jvm) {
  return present(
    {
      g1: [G1_CARD_BARRIER, SATB_BARRIER],
      serial: [CARD_MARK_BARRIER],
      parallel: [CARD_MARK_BARRIER],
      zgc: [LOAD_BARRIER, jvm.generational && ZGC_STORE_BARRIER],
      shenandoah: [LOAD_BARRIER, SATB_BARRIER, jvm.generational && CARD_MARK_BARRIER],
    }[jvm.collector] ?? [],
  );
}
