// Figures with their units, to three significant digits. A figure that is absent is a dash, never 0.
'use strict';

const ABSENT = '–';
const known = (value) => Number.isFinite(value);
const sum = (items, value = (item) => item) => items.reduce((total, item) => total + value(item), 0);
const largest = (items, value) => items.reduce((a, b) => (value(b) > value(a) ? b : a), items[0]);

/** The sum of the figures that are present; absent if none is. */
const sumKnown = (values) => (values.some(known) ? sum(values.filter(known)) : undefined);

const unit = (format) => (value) => (known(value) ? (value < 0 ? '−' : '') + format(Math.abs(value)) : ABSENT);
const digits = (value) => String(value >= 999.5 ? Math.round(value) : Number(value.toPrecision(3)));

function scaled(value, step, names) {
  let index = 0;
  for (; value >= step - 0.5 && index < names.length - 1; index++) value /= step;
  return digits(value) + names[index].replace(' ', '\u00a0');
}

const count = unit((n) => scaled(n, 1000, ['', 'k', 'M', 'G', 'T', 'P']));
const bytes = unit((n) => scaled(n, 1024, [' B', ' KiB', ' MiB', ' GiB', ' TiB', ' PiB']));
const time = unit((s) => (s === 0 ? '0 s' : scaled(s * 1e9, 1000, [' ns', ' µs', ' ms', ' s'])));
const percent = unit((share) => {
  if (share > 0 && share < 0.00001) return '<0.001%';
  if (share < 1 && share > 0.9995) return '>99.9%';
  return Number(share < 0.01 ? (share * 100).toPrecision(2) : (share * 100).toFixed(share < 1 ? 1 : 0)) + '%';
});

/** Such as "120 to 250 ms": a unit that both ends share stands once. */
function timeRange({ lowSeconds, highSeconds }) {
  const [low, high] = [time(lowSeconds), time(highSeconds)];
  const [number, lowUnit] = low.split('\u00a0');
  return `${lowUnit === high.split('\u00a0')[1] ? number : low} to ${high}`;
}

const perSecond = (format) => (value) => (known(value) ? format(value) + '/s' : ABSENT);
const signed = (format) => (value) => (value > 0 ? '+' : '') + format(value);
const plural = (n, noun) => `${n.toLocaleString('en')} ${noun}${n === 1 ? '' : 's'}`;
