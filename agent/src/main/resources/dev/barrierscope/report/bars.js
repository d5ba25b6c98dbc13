// Horizontal bars for table cells.
'use strict';

/** Returns functions that draw bars on one scale, which reaches from zero to each of `extremes`. */
function barScale(extremes) {
  const low = Math.min(0, ...extremes.filter(known));
  const span = Math.max(0, ...extremes.filter(known)) - low || 1;
  const stretch = (kind, from, to, style = '') =>
    el(`div.${kind}`, {
      style: `left: ${(100 * (Math.min(from, to) - low)) / span}%; width: ${(100 * Math.abs(to - from)) / span}%; ${style}`,
    });
  const bar = (from, to, index) => stretch('bar', from, to, `background: ${colour(index)}`);
  const high = low + span;
  // One that runs off the scale fades out there.
  const whisker = (from, to) =>
    stretch(
      `whisker${from < low ? '.open-left' : ''}${to > high + span / 1e6 ? '.open-right' : ''}`,
      Math.max(from, low),
      Math.min(to, high),
    );
  const zero = () => low < 0 && stretch('zero', 0, 0);
  return {
    /** One bar, with a whisker from `from` to `to` if those are known. */
    single: (value, index, from, to) =>
      el('div.track', known(value) && bar(0, value, index), known(from) && known(to) && whisker(from, to), zero()),

    /** Parts end to end, the negative ones to the left of zero. */
    stacked(parts, colours) {
      const ends = { true: 0, false: 0 };
      return el(
        'div.track',
        parts.map((part, i) => bar(ends[part < 0], (ends[part < 0] += part), colours[i])),
        zero(),
      );
    },
  };
}
