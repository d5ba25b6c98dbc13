// Keeps the page up to date from the agent that served it, without becoming a load on that agent.
'use strict';

/** The agent works for the page a twentieth of the time at most, and sends it a quarter of a megabyte a second. */
const refreshMillis = (fetchMillis, characters) => Math.max(2000, 20 * fetchMillis, characters / 250);

function showLive() {
  const RETRY_MILLIS = 10_000;
  const state = el('span', 'Loading…');
  const button = el('button', { onclick: togglePause }, 'Pause');
  let paused = false;
  let due = 0;
  let tookBefore = 0;
  let shownAt;
  fill(document.getElementById('status'), state, button);

  function togglePause() {
    paused = !paused;
    fill(button, paused ? 'Resume' : 'Pause');
    fill(state, paused ? `Paused at ${shownAt}` : 'Live');
  }

  /** Redrawing would take away a selection, an open list or a chart's zoom. */
  const readerIsBusy = () => !getSelection().isCollapsed || document.querySelector('select:focus:hover, .u-over:hover');

  async function fetchProfile() {
    const start = performance.now();
    try {
      const response = await fetch('profile.json', { cache: 'no-store' });
      if (!response.ok) throw new Error(`status ${response.status}`);
      const text = await response.text();
      // One slow answer, such as the first or one that met a pause, says little about the cost.
      const took = performance.now() - start;
      const wait = refreshMillis(Math.min(took, tookBefore), text.length);
      tookBefore = took;
      return { wait, profile: JSON.parse(text) };
    } catch {
      return { wait: RETRY_MILLIS };
    }
  }

  async function tick() {
    const wanted = performance.now() >= due && !paused && !(shownAt && document.hidden);
    if (wanted && shownAt && readerIsBusy()) {
      fill(state, `Held at ${shownAt} while you point or select`);
    } else if (wanted) {
      const { wait, profile } = await fetchProfile();
      due = performance.now() + wait;
      if (!profile) {
        fill(state, `The JVM does not answer${shownAt ? `; figures from ${shownAt}` : ''}`);
      } else if (!paused) {
        showProfile(profile);
        shownAt = new Date().toLocaleTimeString();
        fill(state, `Live, every ${Math.round(wait / 1000)} s`);
      }
    }
    setTimeout(tick, 250);
  }

  tick();
}
