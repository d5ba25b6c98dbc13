// Line charts, drawn by uPlot.
'use strict';

const darkScheme = matchMedia('(prefers-color-scheme: dark)');
const themed = (name) => () => getComputedStyle(document.documentElement).getPropertyValue(name);

/**
 * `lines` are {label, values, colour?, dash?}; `x` has values, a format and perhaps fixed ticks; `y` has a format, and perhaps
 * `log` or `binary` (ticks that suit bytes).
 */
function lineChart(x, y, lines) {
  const node = el('div.chart');
  const hue = (i) => (lines[i].colour ?? i) % 8;
  const marker = (_, series) => (series ? colour(hue(series - 1)) : 'transparent');
  const ink = { stroke: themed('--soft'), grid: { stroke: themed('--faint'), width: 1 }, ticks: { show: false } };
  const font = '11px system-ui, sans-serif';
  const readout = (format) => (_, value) => (value == null ? '' : format(value));
  const labels = (format) => (_, ticks) => ticks.map((tick) => format(tick));
  // uPlot's logarithmic scale dislikes tiny numbers and zero, so the logarithm is taken here.
  const base = y.binary ? 2 : 10;
  const place = (value) =>
    !known(value) || (y.log && value <= 0) ? null : y.log ? Math.log(value) / Math.log(base) : value;
  const format = y.log ? (power) => y.format(base ** power) : y.format;
  const range = y.log
    ? (_, min, max) => [Math.floor(min), Math.floor(max) + 1]
    : (_, min, max) => [Math.min(0, min), max > 0 ? max * 1.08 : 1];
  const incrs = y.log ? [1, 2, 3, 4, 5, 10] : y.binary && Array.from({ length: 52 }, (_, power) => 2 ** power);
  const options = {
    height: 200,
    padding: [10, 24, 0, 0],
    legend: { markers: { width: 1.5, stroke: marker, fill: (_, i) => (lines[i - 1]?.dash ? null : marker(_, i)) } },
    scales: { x: { time: false }, y: { range } },
    axes: [
      { ...ink, font, size: 26, values: labels(x.format), ...(x.ticks && { splits: () => x.ticks }) },
      { ...ink, font, size: 72, space: 24, values: labels(format), ...(incrs && { incrs }) },
    ],
    series: [
      { label: ' ', value: readout(x.format) },
      ...lines.map((line, i) => ({
        label: line.label,
        stroke: themed(`--c${hue(i)}`),
        dash: line.dash,
        width: 1.75,
        spanGaps: true,
        points: { show: x.values.length < 15, size: 5, fill: themed(`--c${hue(i)}`) },
        value: readout(format),
      })),
    ],
  };
  const data = [x.values, ...lines.map((line) => line.values.map(place))];
  keepDrawn(node, (width) => new uPlot({ ...options, width }, data, node));
  return node;
}

/** Makes the plot once its box has a width, fits it to that width, and frees it when the box leaves the page. */
function keepDrawn(node, create) {
  let plot;
  const recolour = () => plot?.redraw(false);
  const ruler = node.appendChild(el('div'));
  const observer = new ResizeObserver(() => {
    if (!node.isConnected) {
      observer.disconnect();
      darkScheme.removeEventListener('change', recolour);
      plot?.destroy();
    } else if (plot) {
      plot.setSize({ width: ruler.clientWidth, height: plot.height });
    } else {
      plot = create(ruler.clientWidth);
      darkScheme.addEventListener('change', recolour);
    }
  });
  observer.observe(ruler);
}
