// Chooses the page's use by the data that it was given; the live page has none.
'use strict';

{
  const { profile, pair, comparison } = JSON.parse(document.getElementById('data').textContent);
  if (profile) showProfile(profile);
  else if (pair) showPair(pair);
  else if (comparison) showComparison(comparison);
  else showLive();
}
