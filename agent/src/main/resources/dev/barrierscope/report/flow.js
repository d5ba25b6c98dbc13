// The running collector's barriers, drawn as flows whose width is the share that takes each branch.
'use strict';

const FLOW_INTRO =
  'A barrier is a chain of tests. Most runs leave early, at almost no cost (blue); ' +
  'the rest do work for the collector (orange).';

function flowSection(profile) {
  const { totals, barrierTime } = profile;
  const cards = flowCards(profile);
  const uncalibrated = !barrierTime && Object.keys(totals?.paths ?? {}).length > 0;
  return section(
    'Barriers',
    'Which way the barriers go',
    barriersOf(profile.jvm).some(({ steps }) => steps.length > 1) && FLOW_INTRO,
    cards,
    barrierTime &&
      el(
        'p',
        `Barriers took ${timeRange(barrierTime)} over all threads.`,
        badge(barrierTime.basis),
        ' ',
        el('span.small', barrierTime.accuracy),
      ),
    uncalibrated &&
      small(
        'For an estimate of the time in barriers, run ',
        code('java -jar barrierscope.jar calibrate'),
        ' once, with the measured JDK on the measured machine.',
      ),
  );
}

function flowCards(profile) {
  const { jvm, totals } = profile;
  if (jvm.collector === 'epsilon') return card(null, null, 'Epsilon has no barriers.');
  if (!totals) return null;
  const cards = barriersOf(jvm).map((barrier) => flowCard(barrier, profile));
  const stores = totalOf(totals, 'stores');
  const share = (part, words) => known(part) && stores > 0 && `${percent(part / stores)} of stores ${words}. `;
  const sampled = present([
    share(totals.oldToYoung, 'put a young object into an old one'),
    share(totals.sameValue, 'wrote the value that was already there'),
  ]);
  return [cards, sampled.length > 0 && el('p', sampled, badge('sampled'))];
}

function flowCard({ title, purpose, runsOn, steps }, profile) {
  const { totals, run, notes } = profile;
  const runs = totalOf(totals, runsOn);
  if (!runs) {
    const why = known(runs) ? `No reference ${runsOn} ran.` : `count=${run.count} leaves out reference ${runsOn}.`;
    return card(title, null, small(purpose), el('p', why));
  }
  const shares = steps.map(([, path]) => totals.paths[path] / runs);
  const unknown = Math.max(0, 1 - (sumKnown(shares) ?? 0));
  const lastUnknown = shares.findLastIndex((share) => !known(share));
  const columns = steps.map(([test, path, meaning], i) => {
    const speed = isSlowPath(path) ? 'slow' : 'fast';
    const onward = sumKnown(shares.slice(i + 1)) ?? 0;
    const error = known(totals.pathError[path]) && ` ±${count(totals.pathError[path])}`;
    return [
      el('div.test', test),
      ribbon(onward, shares[i], i <= lastUnknown ? unknown : 0, speed),
      el(
        `div.exit.${known(shares[i]) ? speed : 'unmeasured'}`,
        { title: path },
        el('p', meaning),
        el(
          'p.value',
          known(shares[i]) ? [isPartial(profile, path) && 'at least ', percent(shares[i])] : 'not measured',
        ),
        known(shares[i]) && small(count(totals.paths[path]), error, badge(totals.pathBasis[path])),
        small(code(path)),
      ),
    ];
  });
  const hint =
    run.paths !== 'sampled'
      ? lastUnknown >= 0 && ' The option paths=sampled shows which branch they take.'
      : lastUnknown < 0 &&
        runsOn === 'stores' &&
        ' Some stores cannot be sampled, such as atomic updates and those before a super constructor.';
  return card(
    title,
    null,
    small(purpose, ` Shares are of ${count(runs)} reference ${runsOn}`, badge('counted')),
    el('div.scroll', el('div.flow', columns)),
    (lastUnknown >= 0 || unknown >= 0.01) && small(`For ${percent(unknown)} of the ${runsOn}, the branch is not known.`, hint),
    notes.filter((note) => steps.some(([, path]) => note.includes(path))).map((note) => small(noteSentence(note))),
  );
}

/** One step's piece of the band: what goes on runs along the top, and what leaves turns down to its box. */
function ribbon(onward, leaving, unknown, speed) {
  const SVG = 'http://www.w3.org/2000/svg';
  const thickness = (share) => (share > 0 ? Math.max(1.5, 44 * Math.min(1, share)) : 0);
  const [top, turning] = [thickness(onward), thickness(leaving)];
  const width = turning / 2;
  const shapes = {
    unknown: `M0 ${top + turning}h100v${thickness(unknown)}H0z`,
    onward: `M0 0h100v${top}H0z`,
    [`leaving ${speed}`]: `M0 ${top}Q${22 + width} ${top} ${22 + width} 76H22Q22 ${top + turning} 0 ${top + turning}z`,
  };
  const svg = document.createElementNS(SVG, 'svg');
  svg.setAttribute('viewBox', '0 0 100 76');
  svg.setAttribute('preserveAspectRatio', 'none');
  for (const [style, outline] of Object.entries(shapes)) {
    const path = svg.appendChild(document.createElementNS(SVG, 'path'));
    path.setAttribute('class', style);
    path.setAttribute('d', outline);
  }
  return svg;
}
