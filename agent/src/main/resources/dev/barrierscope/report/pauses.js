// Where the pauses' time goes, and how evenly the collector's workers share it.
'use strict';

const PHASE_MEANINGS = {
  'Object Copy': 'moving live objects',
  'Scan Heap Roots': 'scanning flagged cards',
  'Merge Heap Roots': 'gathering the cards to scan',
  'Log Buffers': 'reading queued cards',
  'Ext Root Scanning': 'scanning stacks and roots',
  'GC Worker Total': 'the phases above together',
  Other: 'what no phase accounts for',
  Termination: 'waiting for other workers',
};

/** How long a phase held up the pause: a parallel one's sum is spread over its workers. */
const elapsed = (phase) => phase.avg ?? phase.sum;

function pausesSection({ gc, totals }) {
  if (!gc?.phases.length) return null;
  const pauses = new Map([
    [`All pauses together: ${time(gc.pauseSeconds)}`, { seconds: gc.pauseSeconds, phases: gc.phases }],
  ]);
  for (const pause of gc.slowestPauses.filter(({ phases }) => phases.length)) {
    pauses.set(
      `${time(pause.seconds)} at ${pause.at.toFixed(2)} s: ${pause.name}${pause.cause ? ` (${pause.cause})` : ''}`,
      pause,
    );
  }
  const names = [...pauses.keys()];
  const details = ['Main phases', 'All phases'];
  const body = el('div');
  const draw = () =>
    fill(body, phaseTable(pauses.get(choiceOf('pause', names)), choiceOf('phases', details) === details[1]));
  const onchange = (event) => {
    chosen.set('pause', names[event.target.selectedIndex]);
    draw();
  };
  draw();
  const options = names.map((name) => el('option', { selected: name === choiceOf('pause', names) }, name));
  const enqueues = slowCount(totals, SLOW_WORK[0]);
  return section(
    'Pauses',
    'Inside the pauses',
    'The phases of the pauses, as the collector’s own timer names them. Where workers share a phase, the bar is their average ' +
      'and the whisker runs from the fastest to the slowest.',
    card(
      null,
      null,
      el(
        'div.controls',
        el('select', { onchange, ariaLabel: 'Pause' }, options),
        choice('phases', null, details, draw),
        badge('observed'),
      ),
      body,
      known(enqueues) &&
        small(
          `Probed code made ${count(enqueues)} card enqueues. Those that no background thread has taken by ` +
            'the next pause are read in Log Buffers, and cards that matter are scanned in Scan Heap Roots.',
        ),
      gc.missingPauses > 0 &&
        small(`${plural(gc.missingPauses, 'pause')} in the totals are missing from the phases and percentiles.`),
    ),
  );
}

function phaseTable({ seconds, phases }, all) {
  const rows = nested(phases).filter(
    ({ phase, depth }) =>
      all || depth === 0 || (phase.max ?? phase.sum) >= 0.01 * seconds || phase.name === 'Log Buffers',
  );
  const scale = barScale(rows.map(({ phase }) => phase.max ?? phase.sum));
  const parallel = rows.some(({ phase }) => phase.workers);
  const workerTime = (title, field) => parallel && { title, cell: ({ phase }) => phase.workers && time(phase[field]) };
  const name = ({ phase, depth }) =>
    el(
      'div',
      { style: `padding-left: ${16 * depth}px` },
      depth ? phase.name : el('strong', phase.name),
      Object.hasOwn(PHASE_MEANINGS, phase.name) && el('span.small', ' ', PHASE_MEANINGS[phase.name]),
      all && phase.work?.length > 0 && small(phase.work.map((work) => `${work.name} ${count(work.sum)}`).join(', ')),
    );
  return table(
    [
      { title: 'Phase', style: 'text', cell: name },
      {
        title: '',
        style: 'wide',
        cell: ({ phase }) => scale.single(elapsed(phase), phase.workers ? 0 : 7, phase.min, phase.max),
      },
      { title: 'Time', cell: ({ phase }) => time(elapsed(phase)) },
      { title: 'Share', cell: ({ phase }) => percent(elapsed(phase) / seconds) },
      parallel && { title: 'Workers', cell: ({ phase }) => phase.workers },
      workerTime('Fastest', 'min'),
      workerTime('Slowest', 'max'),
      workerTime('Spread', 'diff'),
      workerTime('Sum', 'sum'),
    ],
    rows,
  );
}

/** Each phase with its depth, right after the phase that it is part of. */
function nested(phases) {
  const rows = [];
  const placed = new Set();
  function place(phase, depth) {
    if (placed.has(phase)) return;
    placed.add(phase);
    rows.push({ phase, depth });
    phases.filter((part) => part.parent === phase.name).forEach((part) => place(part, depth + 1));
  }
  [...phases.filter((phase) => !phase.parent), ...phases].forEach((phase) => place(phase, 0));
  return rows;
}
