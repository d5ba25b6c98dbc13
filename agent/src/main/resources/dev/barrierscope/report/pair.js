// Two profiles side by side, before and after a change.
'use strict';

const SCALES = ['Totals', 'Per second'];

function showPair(sides) {
  const profiles = sides.map((side) => side.profile);
  const roles = ['Before', 'After'];
  const browser = siteBrowser(['Method', 'Line', 'Class', 'Package'], 'Change');
  const both = (draw) => profiles.map((profile, i) => draw(profile, roles[i], i));
  const headed = (role, content) => present([content]).length > 0 && el('div.stack', el('h3', role), content);

  function draw() {
    const perTime = choiceOf('scale', SCALES) === SCALES[1];
    const scale = {
      divisors: profiles.map(({ run }) => (perTime ? run.seconds : 1)),
      format: perTime ? perSecond : (format) => format,
    };
    show(
      'Before and after',
      section(
        'Overview',
        null,
        null,
        el('h1', 'Before and after'),
        el(
          'div.lead',
          changeSentences(profiles).map((sentence) => el('p', sentence)),
        ),
        grid(
          'halves',
          both((profile, role, i) =>
            card(`${role}: ${sides[i].name}`, null, el('p', headline(profile)), small(describeRun(profile))),
          ),
        ),
        card(
          null,
          null,
          el(
            'div.controls',
            choice('scale', null, SCALES, draw),
            el(
              'span.small',
              'Compare totals if both runs did the same work. One run each has no error bars: for times, use compare.',
            ),
          ),
          changeTable(profiles, scale),
        ),
      ),
      section(
        'Findings',
        'Findings',
        null,
        grid(
          'halves',
          both((profile, role) => headed(role, findingCards(profile))),
        ),
      ),
      changedSitesSection(profiles, scale, browser, draw),
      section(
        'Barriers',
        'Which way the barriers go',
        FLOW_INTRO,
        present(both(flowCards)).length > 0 &&
          switchable('flow', null, roles, (role) => flowCards(profiles[roles.indexOf(role)])),
      ),
      percentilesSection(both((profile, role) => ({ name: role.toLowerCase(), profile }))),
      section(
        'Notes',
        'What these profiles leave out',
        null,
        grid(
          'halves',
          both((profile, role) => caveatsCard(profile, role)),
        ),
      ),
    );
  }
  draw();
}

/** A level, unlike a total, does not grow with the length of the run. */
function wholeFigures(profile) {
  const { gc, run } = profile;
  const observed = (title, total, format, level) => ({ title, total, format, level, basis: 'observed' });
  return [
    observed('Time measured', run.seconds, time, true),
    observed('Time paused', gc?.pauseSeconds, time),
    observed('Pauses', gc?.pauses, count),
    observed('Longest pause', longestPause(profile), time, true),
    observed('Collector CPU', gc?.collectorCpuSeconds, time),
    observed('Allocated', gc?.allocatedBytes, bytes),
    observed('Promoted to the old generation', gc?.promotedBytes, bytes),
    ...siteMeasures(profile).map((measure) =>
      measure.title === 'Bytes' ? { ...measure, title: 'Bytes that bytecodes ask for' } : measure,
    ),
  ];
}

function changeSentences(profiles) {
  const [before, after] = profiles.map(wholeFigures);
  const changes = before
    .map(({ title, total, format }, i) => ({ title, format, from: total, to: after[i].total }))
    .filter(
      ({ title, from, to }) =>
        ['Time paused', 'Allocated', 'Card enqueues', 'Slow loads'].includes(title) &&
        known(from + to) &&
        from + to > 0,
    )
    .map(({ title, format, from, to }) => `${title.toLowerCase()} went from ${format(from)} to ${format(to)}`);
  if (profiles.every(({ barrierTime }) => barrierTime)) {
    const [from, to] = profiles.map(({ barrierTime }) => timeRange(barrierTime));
    changes.push(`the estimated time in barriers was ${from} and is ${to}`);
  }
  const differs = (value) => value(profiles[0]) !== value(profiles[1]);
  const lengths = profiles.map(({ run }) => run.seconds);
  return present([
    changes.length > 0 && capitalised(changes.join('; ')) + '.',
    Math.max(...lengths) > 1.1 * Math.min(...lengths) &&
      `The runs differ in length: ${lengths.map((s) => time(s)).join(' and ')}.`,
    differs(({ jvm }) => jvm.collector) && 'The collectors differ, so some figures exist on one side only.',
    differs(({ run }) => run.count + run.paths) &&
      'The agent’s count or paths option differs, which changes what is seen and what the probes cost.',
  ]);
}

function relativeChange(from, to) {
  if (from === to) return 'none';
  if (from === 0 && to > 0) return 'new';
  if (to > 0 && from >= 100 * to) return `÷${count(from / to)}`;
  return to >= 3 * from ? `×${count(to / from)}` : signed(percent)(to / from - 1);
}

function changeTable(profiles, scale) {
  const [before, after] = profiles.map(wholeFigures);
  const rows = before
    .map((figure, i) => {
      const sides = [figure, after[i]];
      return {
        title: figure.title,
        bases: [...new Set(sides.filter(({ total }) => known(total)).map(({ basis }) => basis))],
        format: figure.level ? figure.format : scale.format(figure.format),
        values: sides.map(({ total }, side) => total / (figure.level ? 1 : scale.divisors[side])),
      };
    })
    .filter(({ values }) => values.some((value) => value > 0));
  const bars = ({ values }) =>
    el(
      'div.pair',
      values.map((value, side) => barScale(values).single(value, side ? 0 : 7)),
    );
  return table(
    [
      { title: 'Figure', style: 'text', cell: (row) => [row.title, row.bases.map(badge)] },
      { title: keyed(7, 'Before'), cell: (row) => row.format(row.values[0]) },
      { title: keyed(0, 'After'), cell: (row) => row.format(row.values[1]) },
      { title: 'Change', cell: (row) => el('strong', relativeChange(...row.values)) },
      { title: '', style: 'wide', cell: bars },
    ],
    rows,
  );
}

function changedSitesSection(profiles, { divisors, format }, browser, redraw) {
  const [first, second] = profiles.map(siteMeasures);
  const shared = first.filter(({ total }, i) => total + second[i].total > 0);
  if (!shared.length) return null;
  const titles = shared.map(({ title }) => title);
  if (!chosen.has('measure')) chosen.set('measure', 'Bytes');
  const measure = shared[titles.indexOf(choiceOf('measure', titles))];
  const shown = format(measure.format);

  function rowsOf(grouping) {
    const rows = new Map();
    profiles.forEach(({ sites }, side) =>
      groupSites(sites, grouping, [measure]).forEach((group, name) => {
        if (!(group.sums[0] > 0)) return;
        if (!rows.has(name)) rows.set(name, { ...group, values: [0, 0] });
        rows.get(name).values[side] = group.sums[0] / divisors[side];
      }),
    );
    return [...rows.values()];
  }

  const difference = ({ values }) => values[1] - values[0];
  const columns = [
    ...['Before', 'After'].map((title, side) => ({
      title,
      basis: measure.basis,
      value: (row) => row.values[side],
      cell: (row) => shown(row.values[side]),
    })),
    {
      title: 'Change',
      value: (row) => Math.abs(difference(row)),
      cell: (row) => el('strong', signed(shown)(difference(row))),
    },
    { title: 'Relative', value: ({ values }) => values[1] / values[0], cell: (row) => relativeChange(...row.values) },
  ];
  return section(
    'Sites',
    'What changed most',
    'An edit moves line numbers, so methods are the safer match.',
    choice('measure', null, titles, redraw),
    browser.update(columns, rowsOf),
  );
}
