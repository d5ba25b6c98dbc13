// Findings: what in a profile is worth acting on. Each rule has floors, so that a small program raises none.
'use strict';

const MOST_OF_A_KIND = 2;
const leading = (sites, value) => sites.sort((a, b) => value(b) - value(a)).slice(0, MOST_OF_A_KIND);

/** Each has a title, evidence with its basis, advice, and a site or a phase where one is to blame. */
function findingsOf(profile) {
  const rules = [
    allocationStalls,
    longPauses,
    dominantSites,
    sameValueStores,
    largeArrays,
    unbalancedWorkers,
    unprobedAllocation,
  ];
  return present(rules.map((rule) => rule(profile)));
}

function allocationStalls({ gc, run }) {
  return (
    gc?.allocationStallSeconds >= 0.01 * run.seconds && {
      title: 'Threads wait for the collector to free memory',
      evidence: `${plural(gc.allocationStalls ?? 0, 'allocation stall')} took ${time(gc.allocationStallSeconds)} in all.`,
      basis: 'observed',
      advice: 'The program allocates faster than the collector frees. Give it more heap, or allocate less.',
    }
  );
}

function longPauses(profile) {
  const { gc, run } = profile;
  const kept = sumKnown([gc?.survivedBytes, gc?.promotedBytes]);
  return (
    gc?.pauseSeconds >= Math.max(0.1, 0.1 * run.seconds) && {
      title: 'Pauses take much of the time',
      evidence: `${time(gc.pauseSeconds)} of ${time(run.seconds)}.${kept > 0 ? ` Young collections had to move ${bytes(kept)} of live objects.` : ''}`,
      basis: 'observed',
      advice: 'A pause costs what survives it. A larger heap gives objects more time to die.',
    }
  );
}

function dominantSites(profile) {
  const { totals, sites, stacks } = profile;
  return SLOW_WORK.filter((work) => !isPartial(profile, work.paths[0])).map((work) => {
    const all = slowCount(totals, work);
    const site = all >= 10_000 && largest(sites, (s) => slowCount(s, work) ?? 0);
    const own = slowCount(site, work);
    return (
      own >= 0.3 * all && {
        title: `One site causes ${percent(own / all)} of the ${work.name}`,
        site,
        caller: mainCaller(stacks, site),
        evidence: `${count(own)} of ${count(all)}, in ${count(site.count)} runs of this site.`,
        basis: slowBasis(totals, work),
        advice: work.advice,
      }
    );
  });
}

function sameValueStores({ totals, sites }) {
  const floor = Math.max(100_000, 0.01 * totalOf(totals, 'stores'));
  // A constructor that stores null into its new object has nothing to skip.
  const wasteful = sites.filter((s) => s.sameValue >= floor && s.sameValue > s.count / 2 && s.method !== '<init>');
  return leading(wasteful, (site) => site.sameValue).map((site) => ({
    title: 'A store mostly writes the same value again',
    site,
    evidence: `${percent(site.sameValue / site.count)} of its ${count(site.count)} stores changed nothing.`,
    basis: 'sampled',
    advice: 'Compare first, and store only what differs: the barrier then does not run.',
  }));
}

function largeArrays({ sites, stacks }) {
  const large = sites.filter((s) => s.outsideTlab >= 20 && s.bytes >= 16 * 1024 * s.count && s.bytes >= 2 ** 24);
  return leading(large, (site) => site.bytes).map((site) => ({
    title: 'Large arrays are allocated outside TLABs',
    site,
    caller: mainCaller(stacks, site),
    evidence:
      `${count(site.outsideTlab)} of ${count(site.count)} arrays, averaging ${bytes(site.bytes / site.count)}, ` +
      'did not fit the thread’s own allocation buffer (TLAB).',
    basis: 'observed',
    advice: 'Each goes through the JVM’s shared, slower allocator. Reuse the arrays, or make them smaller.',
  }));
}

/** Workers steal work from each other, so an uneven phase costs nothing until some of them are left waiting. */
function unbalancedWorkers({ gc }) {
  const waiting = gc?.phases.find((phase) => phase.name === 'Termination' && phase.workers > 1);
  if (!(waiting?.avg >= Math.max(0.02, 0.15 * gc?.pauseSeconds))) return null;
  const work = gc.phases.filter(
    (phase) => known(phase.max) && phase !== waiting && !phase.name.startsWith('GC Worker'),
  );
  const uneven = largest(work, (phase) => phase.max - phase.avg);
  return (
    uneven && {
      title: 'The collector’s workers are unbalanced',
      phase: uneven.name,
      evidence:
        `A worker waited for the others for ${time(waiting.avg)} on average, ${percent(waiting.avg / gc.pauseSeconds)} of ` +
        `the pauses. In this phase the slowest took ${time(uneven.max)} and the fastest ${time(uneven.min)}.`,
      basis: 'observed',
      advice:
        'Look for long linked structures, which only one worker can follow, or for more workers than free processors.',
    }
  );
}

function unprobedAllocation({ totals, gc }) {
  return (
    totals?.unprobedAllocationShare >= 0.3 &&
    gc?.allocatedBytes >= 2 ** 26 && {
      title: 'Much allocation happens outside probed code',
      evidence: `${percent(totals.unprobedAllocationShare)} of the ${bytes(gc.allocatedBytes)} allocated has no site here.`,
      basis: 'estimated',
      advice:
        'It is in classes that were left out, such as java.lang.String, or in the JVM. The option include=* shows more.',
    }
  );
}

/** For a site inside the JDK, the line of the program that most often led to it. */
function mainCaller(stacks, site) {
  const weights = new Map();
  for (const { frames, weight } of isJdk(site.class) ? stacks : []) {
    const caller = frames.at(-1) === locationOf(site) && frames.findLast((frame) => !isJdk(frame));
    if (caller) weights.set(caller, (weights.get(caller) ?? 0) + weight);
  }
  return largest([...weights], ([, weight]) => weight)?.[0];
}

function findingCards(profile) {
  const cards = findingsOf(profile).map(({ title, site, caller, phase, evidence, basis, advice }) =>
    el(
      'div.card.finding',
      el('h3', title),
      site && el('p', codeName(locationOf(site)), ' ', el('span.small.whole', briefActionOf(site))),
      caller && small('most often reached from ', codeName(caller), badge('sampled')),
      phase && el('p', code(phase)),
      el('p', evidence, badge(basis)),
      small(advice),
    ),
  );
  const unseen = profile.run.paths !== 'sampled' && ' Stores that change nothing are found only with paths=sampled.';
  return cards.length ? cards : el('p.card.soft', 'Nothing stands out.', unseen);
}
