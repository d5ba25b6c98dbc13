// A profile's first screen: what matters, in words and a few figures.
'use strict';

const tile = (name, value, basis, detail) =>
  el('div.card.tile', el('p.small', name, badge(basis)), el('p.value', value), small(detail));

function overviewSection(profile) {
  return section(
    'Overview',
    null,
    null,
    el('h1', headline(profile)),
    small(describeRun(profile)),
    el(
      'div.lead',
      present([allocationSentence(profile), barrierSentence(profile)]).map((text) => el('p', text)),
    ),
    grid('tiles', tiles(profile)),
    grid('thirds', findingCards(profile)),
  );
}

function headline({ jvm, gc, run }) {
  const name = collectorTitle(jvm);
  if (!known(gc?.pauseSeconds)) return `${name}, measured for ${time(run.seconds)}`;
  if (gc.pauses === 0) return `${name} never paused the program in ${time(run.seconds)}`;
  const stalls =
    gc.allocationStallSeconds > gc.pauseSeconds
      ? `, and stalled its threads for ${time(gc.allocationStallSeconds)}`
      : '';
  return `${name} paused the program for ${percent(gc.pauseSeconds / run.seconds)} of ${time(run.seconds)}${stalls}`;
}

function allocationSentence({ gc, totals, sites, stacks }) {
  const real = known(gc?.allocatedBytes) && `The program allocated ${bytes(gc.allocatedBytes)}. `;
  if (!totals) return `${real || ''}No code was probed (count=none), so these are the JVM’s own figures.`;
  const top = largest(sites, (site) => site.weight);
  const share = top?.weight / sum(sites, (site) => site.weight);
  if (!(share > 0)) return real;
  const caller = mainCaller(stacks, top);
  return el(
    'span',
    real,
    `The site that gives the collector most work, an estimated ${percent(share)} of it, is `,
    codeName(locationOf(top)),
    caller && [', most often reached from ', codeName(caller)],
    '.',
  );
}

function barrierSentence(profile) {
  const { jvm, totals } = profile;
  if (jvm.collector === 'epsilon') return 'Epsilon never frees memory, so it has no pauses and no barriers.';
  const barriers = barriersOf(jvm);
  if (!totals || !barriers.length) return null;
  const verbs = [
    ['loads', 'reads'],
    ['stores', 'writes'],
  ].filter(([kind]) => barriers.some((b) => b.runsOn === kind));
  const what =
    `Besides pausing, ${collectorTitle(jvm)} adds a few instructions, a “barrier”, wherever the program ` +
    `${verbs.map(([, verb]) => verb).join(' or ')} a reference to an object.`;
  const shares = SLOW_WORK.filter((work) => slowCount(totals, work) > 0).map((work) => {
    const kind = work.paths[0] === 'load_slow' ? 'loads' : 'stores';
    const bound = isPartial(profile, work.paths[0]) ? 'at least ' : '';
    return `${work.plainly} in ${bound}${percent(slowCount(totals, work) / totalOf(totals, kind))} of ${kind} (“${work.name}”)`;
  });
  return shares.length ? `${what} It had to ${shares.join(', and ')}.` : what;
}

function tiles(profile) {
  const { gc, totals, run, barrierTime } = profile;
  const rate = (total, format) => perSecond(format)(total / run.seconds);
  const accesses = (name, kind) => {
    const total = totalOf(totals, kind);
    return known(total) && tile(name, count(total), 'counted', rate(total, count));
  };
  const asked = totals?.allocationBytes !== undefined && [
    el('br'),
    `bytecodes ask for ${bytes(totals.allocationBytes)}`,
  ];
  const longest = known(longestPause(profile)) && `, longest ${time(longestPause(profile))}`;
  return [
    known(gc?.pauseSeconds) &&
      tile('Paused', time(gc.pauseSeconds), 'observed', [plural(gc.pauses ?? 0, 'pause'), longest]),
    known(gc?.collectorCpuSeconds) &&
      tile(
        'Collector CPU',
        time(gc.collectorCpuSeconds),
        'observed',
        known(gc.processCpuSeconds) && `of the process’s ${time(gc.processCpuSeconds)}`,
      ),
    known(gc?.allocatedBytes) &&
      tile('Allocated', bytes(gc.allocatedBytes), 'observed', [rate(gc.allocatedBytes, bytes), asked]),
    accesses('Reference stores', 'stores'),
    accesses('Reference loads', 'loads'),
    barrierTime &&
      tile('In barriers', el('span.value.words', timeRange(barrierTime)), barrierTime.basis, 'over all threads'),
  ];
}
