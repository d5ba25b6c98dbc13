// The page for a comparison of collectors.
'use strict';

function showComparison(comparison) {
  const results = comparison.results.filter((result) => result.status === 'ok');
  const contestants = [...new Set(comparison.results.map((result) => result.contestant))];
  const colourOf = (result) => contestants.indexOf(result.contestant);
  const overheads = overheadCards(results, colourOf);
  show(
    'Comparison',
    verdictSection(comparison),
    section(
      'Overhead',
      'What each collector costs',
      'How much more time each took than the best that any achieved outside its pauses. That best still holds some of a ' +
        'collector’s cost, so the true overheads are at least these. Whiskers are 95% confidence intervals.',
      overheads,
    ),
    causesSection(results),
    heapSection(results, colourOf),
    pauseComparisonSection(results, colourOf),
    differingSitesSection(results),
    measuredBarriersSection(comparison.barriers),
    section(
      'Figures',
      'All figures',
      'Means over runs without probes, ± half of the 95% confidence interval.',
      results.length > 0 && el('div.card.figures', figuresTable(comparison, results)),
    ),
    section('Notes', 'How the runs were made', null, card(null, null, list([comparison.window, ...comparison.notes]))),
  );
}

function pauseComparisonSection(results, colourOf) {
  const paused = results.filter((result) => result.pauses?.count > 0);
  const heapOf = (result) => (known(result.heapBytes) ? bytes(result.heapBytes) : 'default');
  const chartAt = (heap) =>
    percentileChart(
      paused
        .filter((result) => heapOf(result) === heap)
        .map((result) => ({
          label: `${result.name} (n=${count(result.pauses.count)})`,
          colour: colourOf(result),
          distribution: result.pauses,
        })),
    );
  return (
    paused.length > 0 &&
    section(
      'Pauses',
      'How long the pauses are',
      PERCENTILES_INTRO,
      card(
        'Pauses of all timed runs',
        'observed',
        switchable('heap', 'Heap', [...new Set(paused.map(heapOf))], chartAt),
      ),
    )
  );
}

function differingSitesSection(results) {
  const MOST = 12;
  const LEAST_SHARE = 0.001;
  const explained = results.filter((result) => result.explanation?.totalWeight > 0);
  const rows = new Map();
  explained.forEach(({ explanation }, column) =>
    explanation.sites.forEach((site) => {
      const key = JSON.stringify([locationOf(site), site.descriptor, site.index, site.op, site.type]);
      if (!rows.has(key)) rows.set(key, { site, cells: [] });
      rows.get(key).cells[column] = { site, share: site.weight / explanation.totalWeight };
    }),
  );
  const spread = ({ cells }) => {
    const shares = explained.map((_, column) => cells[column]?.share ?? 0);
    return Math.max(...shares) - Math.min(...shares);
  };
  const shown = [...rows.values()]
    .filter(({ cells }) => cells.some(({ share }) => share >= LEAST_SHARE))
    .sort((a, b) => spread(b) - spread(a))
    .slice(0, MOST);
  const nameOf = (site) => {
    const alike = shown.filter((row) => locationOf(row.site) === locationOf(site) && actionOf(row.site) === actionOf(site));
    return GROUPINGS[alike.length > 1 ? 'Instruction' : 'Line'](site);
  };
  const greatest = Math.max(...shown.flatMap(({ cells }) => cells.flatMap(({ share }) => share)));
  const cell = ({ site, share }) => {
    const work = largest(SLOW_WORK, (one) => slowCount(site, one) ?? 0);
    const slow = slowCount(site, work);
    return shareCell(
      share,
      greatest,
      slow > 0 && small(`${slowBasis(site, work) === 'sampled' ? '~' : ''}${count(slow)} ${work.name}`),
    );
  };
  return (
    shown.length > 0 &&
    section(
      'Sites',
      'The sites that differ most',
      'Each site’s share of the work that the program gives each collector, from one more run with probes. ' +
        'Under it is its commonest slow path: observed, or sampled where marked ~.',
      card(
        null,
        null,
        table(
          [
            { title: 'Site', style: 'text', cell: ({ site }) => [codeName(nameOf(site)), small(actionOf(site))] },
            ...explained.map(({ contestant }, column) => ({
              title: contestant,
              style: 'even',
              basis: 'estimated',
              cell: ({ cells }) => (cells[column] ? cell(cells[column]) : ABSENT),
            })),
          ],
          shown,
        ),
      ),
    )
  );
}

function figuresTable({ scores }, results) {
  const column = (title, of, format) =>
    results.some((result) => of(result)?.mean > 0) && {
      title,
      basis: 'observed',
      cell: (result) => withInterval(of(result), format),
    };
  return table(
    [
      { title: '', style: 'text', cell: (result) => [el('strong', result.name), small(codeWords(result.flags))] },
      ...scores.map(({ name, higherIsBetter }) =>
        column(`${name} (${higherIsBetter ? 'higher' : 'lower'} is better)`, (result) => result.scores?.[name], count),
      ),
      column('Wall time', (result) => result.wallSeconds, time),
      column('CPU time', (result) => result.cpuSeconds, time),
      column('Wall time per operation', (result) => result.wallSecondsPerOperation, time),
      column('CPU time per operation', (result) => result.cpuSecondsPerOperation, time),
      column('Peak resident memory', (result) => result.peakResidentBytes, bytes),
      column('Paused', (result) => result.pauseSeconds, time),
      column('Pause p50', (result) => result.pauseP50Seconds, time),
      column('Pause p99', (result) => result.pauseP99Seconds, time),
      column('Longest pause', (result) => result.pauseMaxSeconds, time),
      column('Stalled', (result) => result.allocationStallSeconds, time),
      column('Allocation rate', (result) => result.allocationBytesPerSecond, perSecond(bytes)),
    ],
    results,
  );
}
