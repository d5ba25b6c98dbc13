// A comparison's first screen: who is best at what.
'use strict';

function verdictSection(comparison) {
  const { command, startMillis, processors, rounds, complete, verdicts, results, barriers } = comparison;
  const failures = results
    .filter((result) => result.status !== 'ok')
    .map(({ name, status, failure, log }) =>
      el('span', el('strong', name), ` ${failure ?? status.replaceAll('_', ' ')}`, log && ['; see ', code(log)]),
    );
  const disturbed = [...results, ...(barriers?.results ?? [])]
    .flatMap((result) => result.runs)
    .filter((run) => run.disturbed && run.counted).length;
  const warnings = present([
    !complete && 'The comparison was stopped early, so it has fewer runs than planned. ',
    disturbed > 0 && `Other work on the machine disturbed ${plural(disturbed, 'run')} that these figures include.`,
  ]);
  return section(
    'Verdict',
    null,
    null,
    el('h1', 'Which collector suits this program?'),
    small(
      code(command),
      ` · ${plural(rounds, 'timed run')} each · ${plural(processors, 'processor')} · from ${new Date(startMillis).toLocaleString()}`,
    ),
    warnings.length > 0 && el('p.card.finding', warnings),
    grid(
      'quarters',
      verdicts.map((verdict) => verdictCard(verdict, results)),
    ),
    failures.length > 0 && el('div.card.finding', el('h3', 'Without a result'), list(failures)),
  );
}

/** The sentence that the terminal prints, under its gist and above the flags of those that lead. */
function verdictCard({ goal, outcome, leaders, sentence }, results) {
  const MOST_FLAGS = 3;
  const gist = { winner: leaders[0], tie: 'No clear winner', unranked: 'Not ranked' }[outcome];
  const flagsOf = (name) => results.find((result) => result.name === name)?.flags ?? [];
  const reason = sentence
    .slice(sentence.indexOf(': ', sentence.indexOf(goal) + goal.length) + 2)
    .replace(/ Use the command as it is$/, '');
  const flagsSaid = ` Use ${flagsOf(leaders[0]).join(' ')}`;
  const words = reason.endsWith(flagsSaid) ? reason.slice(0, -flagsSaid.length) : reason;
  return el(
    'div.card.tile.verdict',
    el('p.small', `Best for ${goal}`, badge('observed')),
    el(`p.value${outcome === 'winner' ? '' : '.soft'}`, gist),
    el('p', words.startsWith(leaders[0]) ? words : capitalised(words)),
    leaders.slice(0, MOST_FLAGS).map((name) => el('p', codeWords(flagsOf(name)))),
    leaders.length > MOST_FLAGS && small('The others’ flags are under Figures.'),
  );
}
