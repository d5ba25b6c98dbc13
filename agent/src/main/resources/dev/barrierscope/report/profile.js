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
    section('Notes', 'What this profile leaves out', null, caveatsCard(profile)),
  );
}

function caveatsCard({ notes, skipped, classes, totals }, title) {
  const MOST_SKIPPED = 20;
  const unprobed = known(totals?.unprobedAllocationShare)
    && el('span', `${percent(totals.unprobedAllocationShare)} of the JVM’s allocation happened outside probed code.`, badge('estimated'));
  const sentences = present([notes, unprobed, classes.limitsPassed.map((limit) => `The agent’s limit on ${limit} was passed.`)]);
  const methods = skipped.slice(0, MOST_SKIPPED).map((skip) => el('span', code(`${skip.class}.${skip.method}`), `: ${skip.reason}`));
  return sentences.length + methods.length > 0 && card(title, null,
    list(sentences),
    methods.length > 0 && el('p', `${plural(classes.skippedMethods, 'method')} could not be probed`,
      skipped.length > MOST_SKIPPED ? `; these are the first ${MOST_SKIPPED} in profile.json:` : ':'),
    list(methods));
}
