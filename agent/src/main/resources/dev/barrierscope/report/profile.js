// The page for one JVM.
'use strict';

function showProfile(profile) {
  show(
    collectorTitle(profile.jvm),
    overviewSection(profile),
    flowSection(profile),
    sitesSection(profile),
    flamesSection(profile),
    ratesSection(profile),
    percentilesSection([{ profile }]),
    pausesSection(profile),
    jvmTotalsSection(profile),
    section('Notes', 'What this profile leaves out', null, caveatsCard(profile)),
  );
}

function jvmTotalsSection({ gc = {} }) {
  const group = (title, figures) => {
    const rows = figures.filter(([, value]) => known(value));
    return (
      rows.length > 0 &&
      card(
        null,
        null,
        table(
          [
            { title, style: 'text', cell: ([name, , , basis = 'observed']) => [name, badge(basis)] },
            { title: '', cell: ([, value, format]) => format(value) },
          ],
          rows,
        ),
      )
    );
  };
  return section(
    'Totals',
    'The whole JVM',
    'Probed code or not.',
    grid(
      'thirds',
      group('Time', [
        ['CPU of the process', gc.processCpuSeconds, time],
        ['CPU of the collector', gc.collectorCpuSeconds, time],
        ['… in pauses', gc.pauseCpuSeconds, time],
        ['… refining queued cards', gc.refinementCpuSeconds, time],
        ['CPU of the JIT compiler', gc.jitCpuSeconds, time],
        ['Concurrent phases, elapsed', gc.concurrentSeconds, time],
      ]),
      group('Memory', [
        ['Allocated', gc.allocatedBytes, bytes],
        ['Survived young collections', gc.survivedBytes, bytes],
        ['Promoted to the old generation', gc.promotedBytes, bytes],
        ['Most in use after a collection', gc.peakLiveBytes, bytes],
        ['Heap committed', gc.heapCommittedBytes, bytes],
      ]),
      group('Allocation buffers (TLABs)', [
        ['Refills', gc.tlabs?.refills, count],
        ['Allocations outside them, at least', gc.tlabs?.outsideTlab, count],
        ['Left unused', gc.tlabs?.wasteBytes, bytes],
        ['Mean size', gc.tlabs?.meanSizeBytes, bytes, 'estimated'],
      ]),
    ),
  );
}

function caveatsCard({ notes, skipped, classes, totals }, title) {
  const MOST_SKIPPED = 20;
  const unprobed =
    known(totals?.unprobedAllocationShare) &&
    el(
      'span',
      `${percent(totals.unprobedAllocationShare)} of the JVM’s allocation happened outside probed code.`,
      badge('estimated'),
    );
  const sentences = present([
    totals &&
      'Probes slow the program, which changes its rates and shares of time. The compare command times it without them.',
    notes.map(noteSentence),
    unprobed,
    classes.limitsPassed.map((limit) => `The agent’s limit on ${limit} was passed.`),
  ]);
  const methods = skipped
    .slice(0, MOST_SKIPPED)
    .map((skip) => el('span', code(`${skip.class}.${skip.method}`), `: ${skip.reason}`));
  return (
    sentences.length + methods.length > 0 &&
    card(
      title,
      null,
      list(sentences),
      methods.length > 0 &&
        el(
          'p',
          `${plural(classes.skippedMethods, 'method')} could not be probed`,
          skipped.length > MOST_SKIPPED ? `; these are the first ${MOST_SKIPPED} in profile.json:` : ':',
        ),
      list(methods),
    )
  );
}
