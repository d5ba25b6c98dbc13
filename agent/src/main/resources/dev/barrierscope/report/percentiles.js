// Percentile plots: how long the rare, slow events take.
'use strict';

const PERCENTILES_INTRO =
  'Each line reads: this share of the events took no longer than this. p50 is the median, ' +
  'and one event in a hundred is slower than p99.';

const PLOTS = [
  {
    title: 'Pauses and stalls',
    names: { gc_pause_seconds: 'pause', allocation_stall_seconds: 'allocation stall' },
    about: 'A pause stops all of the program’s threads. In a stall, one thread waits for free memory.',
  },
  {
    title: 'Slow allocations',
    names: { tlab_refill_seconds: 'TLAB refill', outside_tlab_seconds: 'outside TLAB' },
    clocked: true,
    about: 'A thread allocates from a buffer of its own (TLAB), and calls the JVM when that is full or too small.',
  },
  {
    title: 'Barrier slow paths',
    names: { barrier_slow_path_seconds: 'slow path' },
    clocked: true,
    about: 'Barriers that had to call the JVM.',
  },
  {
    title: 'Events that a pause fell into',
    names: { paused_event_seconds: 'event' },
    about: 'These include the pause, so they are kept out of the other plots.',
  },
  {
    title: 'Concurrent phases',
    names: { gc_concurrent_seconds: 'phase' },
    about: 'The collector’s work beside the running program; the five with most time.',
    most: 5,
  },
  {
    title: 'Sizes',
    names: { allocation_size_bytes: 'allocation (counted)', tlab_size_bytes: 'new TLAB (observed)' },
    format: bytes,
    about: 'What allocations ask for, and the buffers that they come from.',
  },
];

/** `lines` are {label, distribution, colour?}. */
function percentileChart(lines, format = time) {
  const events = Math.max(...lines.map((line) => line.distribution.count));
  // A percentile beyond what the events can resolve would only repeat the maximum.
  const shown = [50, 75, 90, 95, 99, 99.9, 99.99, 100].filter((p) => p % 50 === 0 || (events * (100 - p)) / 100 >= 1);
  const ticks = shown.map((_, i) => i);
  const x = { values: ticks, ticks, format: (i) => (shown[i] === 100 ? 'max' : `p${shown[i]}`) };
  const curves = lines.map(({ distribution, ...line }) => ({
    ...line,
    values: shown.map((percentile) => distribution.percentiles.find((p) => p.percentile === percentile)?.value),
  }));
  const values = curves.flatMap((curve) => curve.values).filter((value) => value > 0);
  return lineChart(
    x,
    { format, log: Math.max(...values) > 20 * Math.min(...values), binary: format === bytes },
    curves,
  );
}

/** `sides` are {name?, profile}; with two, the first is dashed. */
function percentilesSection(sides) {
  const cards = PLOTS.map(({ title, names, about, clocked, format, most = 8 }) => {
    const colours = [];
    const lines = sides.flatMap(({ name, profile }, side) =>
      profile.distributions
        .filter((distribution) => names[distribution.measure] && distribution.count > 0)
        .sort((a, b) => b.sum - a.sum)
        .slice(0, most)
        .map((distribution) => {
          const event = distribution.label ?? names[distribution.measure];
          if (!colours.includes(event)) colours.push(event);
          return {
            distribution,
            label: `${name ? name + ': ' : ''}${event} (n=${count(distribution.count)})`,
            colour: colours.indexOf(event),
            dash: side < sides.length - 1 ? [5, 4] : undefined,
          };
        }),
    );
    const clock = clocked && sides.at(-1).profile.totals?.clockSeconds;
    return (
      lines.length > 0 &&
      card(
        title,
        format ? null : lines[0].distribution.basis,
        small(about, clock > 0 && ` Each time includes ${time(clock)} of reading the clock.`),
        percentileChart(lines, format),
      )
    );
  });
  return section(
    'Percentiles',
    'How slow the slow cases are',
    [PERCENTILES_INTRO, sides.length > 1 && ' Dashed lines are from before.'],
    grid('thirds', cards),
  );
}
