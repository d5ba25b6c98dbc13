// Rates and sizes over time.
'use strict';

function ratesSection({ timeline, gc, totals }) {
  const moments = gc?.timeline ?? [];
  const slowBases = SLOW_WORK.map((work) => slowBasis(totals, work));
  const asBytes = { format: bytes, binary: true };
  const asRate = { format: perSecond(count) };
  return section(
    'Over time',
    'Over time',
    'Point at a chart to read it, and drag to zoom. A TLAB is the buffer from which one thread allocates.',
    grid(
      'quarters',
      overTime('Allocation rate', 'observed', moments, { ...asBytes, format: perSecond(bytes) }, rateOf, {
        allocatedBytes: 'allocated',
      }),
      overTime('Heap', 'observed', moments, asBytes, levelOf, {
        heapUsedBytes: 'used',
        heapCommittedBytes: 'committed',
        heapAfterGcBytes: 'after GC',
      }),
      overTime('Share of time paused', 'observed', moments, { format: percent }, rateOf, { pauseSeconds: 'paused' }),
      overTime('References, allocations', 'counted', timeline, asRate, rateOf, {
        referenceLoads: 'loads',
        referenceStores: 'stores',
        allocations: 'allocations',
      }),
      overTime('Barrier slow paths', slowBases.includes('sampled') ? 'sampled' : 'observed', timeline, asRate, rateOf, {
        slowPaths: 'slow paths',
      }),
      overTime('TLAB refills', 'observed', timeline, asRate, rateOf, { tlabRefills: 'new buffers' }),
      overTime('TLAB size', 'estimated', moments, asBytes, levelOf, { tlabSizeBytes: 'mean size' }),
    ),
  );
}

const levelOf = (moments, field) => moments.map((moment) => moment[field]);

/** Turns a running total into its rate since the moment before. Too short a step would show as a spike, and is left out. */
function rateOf(moments, field) {
  const SHORTEST_STEP = 0.2;
  let last = { seconds: 0, [field]: 0 };
  return moments.map((moment) => {
    const step = moment.seconds - last.seconds;
    if (!known(moment[field]) || step < SHORTEST_STEP) return null;
    const rate = (moment[field] - last[field]) / step;
    last = moment;
    return rate;
  });
}

function overTime(title, basis, timeline, y, valuesOf, labels) {
  // Every chart starts at zero, so that they line up.
  const moments = timeline[0]?.seconds > 0 ? [{ seconds: 0 }, ...timeline] : timeline;
  const lines = Object.entries(labels)
    .map(([field, label]) => ({ label, values: valuesOf(moments, field) }))
    .filter(({ values }) => values.filter(known).length > 1);
  const x = { values: moments.map((moment) => moment.seconds), format: (seconds) => `${Number(seconds.toFixed(2))} s` };
  return lines.length > 0 && card(title, basis, lineChart(x, y, lines));
}
