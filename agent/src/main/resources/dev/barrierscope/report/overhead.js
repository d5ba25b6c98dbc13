// A comparison's overheads: with their intervals, split by cause, and against heap size.
'use strict';

const OVERHEADS = [
  { title: 'Wall time', interval: (result) => result.lbo?.wallInterval },
  { title: 'CPU time', interval: (result) => result.lbo?.cpuInterval },
];

/** A mean with half the width of its 95% interval. */
function withInterval(interval, format) {
  return interval
    ? [format(interval.mean), known(interval.high) && el('span.small', ` ±${format(interval.high - interval.mean)}`)]
    : ABSENT;
}

/** Turns a ratio such as 1.11 into the excess, 0.11. */
const excess = (ratio) => ratio && { mean: ratio.mean - 1, low: ratio.low - 1, high: ratio.high - 1 };

/** A table of bars with whiskers; rows are {name, colour, interval}. */
function intervalBars(rows, valueTitle) {
  // One very wide interval must not flatten all the bars.
  const reach = Math.max(0.1, ...rows.map(({ interval }) => Math.abs(interval.mean)));
  const ends = rows.flatMap(({ interval: { mean, low, high } }) => [
    mean,
    Math.max(low, -reach),
    Math.min(high, 2 * reach),
  ]);
  const scale = barScale(ends);
  return table(
    [
      { title: '', style: 'text', cell: (row) => row.name },
      {
        title: '',
        style: 'wider',
        cell: ({ interval, colour }) => scale.single(interval.mean, colour, interval.low, interval.high),
      },
      { title: valueTitle, cell: ({ interval }) => withInterval(interval, percent) },
    ],
    rows,
  );
}

function overheadCards(results, colourOf) {
  return grid(
    'halves',
    OVERHEADS.map(({ title, interval }) => {
      const rows = results
        .filter(interval)
        .map((result) => ({ name: result.name, colour: colourOf(result), interval: excess(interval(result)) }));
      return (
        rows.length > 0 &&
        card(
          title,
          'observed',
          intervalBars(
            rows.sort((a, b) => a.interval.mean - b.interval.mean),
            'Overhead',
          ),
        )
      );
    }),
  );
}

function causesSection(results) {
  const CAUSES = {
    pauseSeconds: 'Pauses',
    concurrentSeconds: 'Concurrent collection',
    jitSeconds: 'JIT compiler',
    applicationSeconds: 'Application threads',
  };
  const COLOURS = [1, 3, 7, 0];
  const split = results.filter((result) => result.split);
  const unsplit = results.filter((result) => !result.split).map((result) => result.name);
  const partsOf = (result) => Object.keys(CAUSES).map((cause) => result.split[cause] / result.split.baselineSeconds);
  const scale = barScale(
    split.flatMap((result) => [-1, 1].map((sign) => sum(partsOf(result).filter((part) => part * sign > 0)))),
  );
  const estimate = split.map((result) => result.split.barrierTime).find(Boolean);
  const barrierShare = ({ split: { barrierTime, baselineSeconds } }) =>
    barrierTime
      ? `${percent(barrierTime.lowSeconds / baselineSeconds)} to ${percent(barrierTime.highSeconds / baselineSeconds)}`
      : ABSENT;
  const explained = [...new Set(results.flatMap(({ causes }) => causes))].map((cause) => {
    const names = results.filter(({ causes }) => causes.includes(cause)).map(({ name }) => name);
    return el('span', el('strong', names.join(', ')), `: ${cause}`);
  });
  return section(
    'Causes',
    'Where the extra CPU time goes',
    split.length > 0 &&
      `As shares of the least CPU time outside pauses, ${time(split[0].split.baselineSeconds)} under ${split[0].split.baseline}. ` +
        'All but the pauses are differences from that run, so they can be negative, and one that is small beside the total’s ± is noise. ' +
        'Barriers run in the application’s threads.',
    split.length > 0 &&
      card(
        null,
        null,
        table(
          [
            { title: '', style: 'text', cell: (result) => result.name },
            { title: '', style: 'wide', cell: (result) => scale.stacked(partsOf(result), COLOURS) },
            ...Object.values(CAUSES).map((title, i) => ({
              title: keyed(COLOURS[i], title),
              basis: 'observed',
              cell: (result) => percent(partsOf(result)[i]),
            })),
            {
              title: 'Total',
              basis: 'observed',
              cell: ({ lbo }) => el('strong', withInterval(excess(lbo?.cpuInterval), percent)),
            },
            estimate && {
              title: 'All barrier time',
              basis: 'estimated',
              help: 'The whole time in barriers, not a difference',
              cell: barrierShare,
            },
            {
              title: 'Share unexplained',
              basis: 'estimated',
              help: 'The part of the total that is in application threads and not put down to barriers',
              cell: ({ split }) => percent(split.unexplainedShare),
            },
          ],
          split,
        ),
        unsplit.length > 0 && small(`The CPU time of ${unsplit.join(', ')} could not be split.`),
        small(estimate ? `Barrier time: ${estimate.accuracy}` : 'Barrier time is not estimated; see the notes.'),
      ),
    explained.length > 0 && card('Other causes that the data shows', null, list(explained)),
  );
}

function heapSection(results, colourOf) {
  const sizes = [...new Set(results.map((result) => result.heapBytes).filter(known))].sort((a, b) => a - b);
  const ticks = sizes.map(Math.log2);
  const x = { values: ticks, ticks, format: (power) => bytes(2 ** power) };
  const contestants = [...new Map(results.map((result) => [result.contestant, result])).values()];
  if (sizes.length < 2) {
    return section(
      'Heap size',
      'Overhead against heap size',
      null,
      results.length > 0 &&
        el(
          'p.soft',
          'These results are for one heap size. Give compare several, such as ',
          code('--heap 512m,1g,2g'),
          ', to see the curves.',
        ),
    );
  }
  return section(
    'Heap size',
    'Overhead against heap size',
    'A larger heap is collected less often, which trades memory for time. These are the means from above.',
    grid(
      'halves',
      OVERHEADS.map(
        ({ title, interval }) =>
          results.some(interval) &&
          card(
            title,
            'observed',
            lineChart(
              x,
              { format: percent },
              contestants.map((one) => ({
                label: one.contestant,
                colour: colourOf(one),
                values: sizes.map((size) => {
                  const result = results.find(
                    ({ contestant, heapBytes }) => contestant === one.contestant && heapBytes === size,
                  );
                  return result && excess(interval(result))?.mean;
                }),
              })),
            ),
          ),
      ),
    ),
  );
}

function measuredBarriersSection(barriers) {
  const rows = (barriers?.costs ?? []).flatMap((cost, colour) =>
    [
      ['wall', cost.wall],
      ['CPU', cost.cpu],
    ]
      .filter(([, interval]) => interval)
      .map(([clock, interval]) => ({ name: `${capitalised(cost.barrier)} barrier, ${clock} time`, colour, interval })),
  );
  return (
    barriers &&
    section(
      'Barriers',
      'Barriers, measured directly',
      'The program ran under a collector that needs no barriers (passive Shenandoah), with one barrier switched on at a time. ' +
        'Other collectors’ barriers differ from these.',
      card(
        'Added time outside pauses',
        'observed',
        rows.length > 0 && intervalBars(rows, 'Cost'),
        list(barriers.costs.map((cost) => cost.sentence)),
      ),
    )
  );
}
