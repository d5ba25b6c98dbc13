// Flame graphs of the stacks that led to refills and barrier slow paths.
'use strict';

const EVENT_TITLES = {
  tlab_refill: 'TLAB refills',
  outside_tlab: 'Allocations outside TLABs',
  card_buffer_full: 'Full card buffers',
  satb_buffer_full: 'Full SATB buffers',
  load_slow: 'Slow loads',
  store_slow: 'Slow stores',
};
const eventTitle = (stack) => EVENT_TITLES[stack.event] ?? stack.event;

function flamesSection({ stacks }) {
  const titles = [...new Set(stacks.map(eventTitle))].sort().reverse();
  return (
    titles.length > 0 &&
    section(
      'Callers',
      'Who caused it',
      'Callers are above what they call, and a box is as wide as its share of the events. The JDK’s code is blue. Click a box to zoom.',
      card(
        null,
        null,
        switchable('event', null, titles, (title) =>
          flameGraph(
            title,
            stacks.filter((stack) => eventTitle(stack) === title),
          ),
        ),
      ),
    )
  );
}

function callTree(title, stacks) {
  const branch = (name, parent) => ({ name, parent, weight: 0, children: new Map() });
  const root = branch(title);
  for (const { frames, weight } of stacks) {
    let node = root;
    node.weight += weight;
    for (const frame of frames) {
      if (!node.children.has(frame)) node.children.set(frame, branch(frame, node));
      node = node.children.get(frame);
      node.weight += weight;
    }
  }
  return root;
}

function flameGraph(title, stacks) {
  const ROW_PIXELS = 20;
  const NARROWEST = 0.003;
  const root = callTree(title, stacks);
  const graph = el('div.flames');
  const describe = (node) => `${node.name}: about ${count(node.weight)} events, ${percent(node.weight / root.weight)}`;
  const reading = el('span', describe(root));
  const pathTo = (node) => (node.parent ? [...pathTo(node.parent), node] : []);
  const withoutPackage = (frame) => frame.split('.').slice(-2).join('.');

  function draw() {
    const focus = (chosen.get(`zoom ${title}`) ?? []).reduce((node, name) => node.children.get(name) ?? node, root);
    const boxes = document.createDocumentFragment();
    let deepest = 0;
    function box(node, depth, left, width, style) {
      deepest = Math.max(deepest, depth);
      boxes.append(
        el(
          `button.${style}`,
          {
            style: `top: ${depth * ROW_PIXELS}px; left: ${100 * left}%; width: ${100 * width}%`,
            title: describe(node),
            onmouseenter: () => fill(reading, describe(node)),
            onclick() {
              chosen.set(
                `zoom ${title}`,
                pathTo(node).map(({ name }) => name),
              );
              draw();
            },
          },
          width > 0.5 ? node.name : width > 0.02 && withoutPackage(node.name),
        ),
      );
    }
    function descend(node, depth, left) {
      for (const child of [...node.children.values()].sort((a, b) => b.weight - a.weight)) {
        const width = child.weight / focus.weight;
        if (!(width >= NARROWEST)) break;
        box(child, depth, left, width, isJdk(child.name) ? 'jdk' : 'own');
        descend(child, depth + 1, left);
        left += width;
      }
    }
    const above = [root, ...pathTo(focus)];
    above.forEach((node, depth) => box(node, depth, 0, 1, 'above'));
    descend(focus, above.length, 0);
    graph.style.height = `${(deepest + 1) * ROW_PIXELS}px`;
    graph.replaceChildren(boxes);
  }

  draw();
  return [graph, small(reading, badge('sampled'))];
}
