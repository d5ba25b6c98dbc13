// Builds the page's elements. Strings only ever become text nodes, so names from a program stay text.
'use strict';

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

/** el('p.small', {title: 'optional properties'}, 'text', child); false and null children are left out. */
function el(selector, ...children) {
  const [tag, ...classes] = selector.split('.');
  const node = document.createElement(tag);
  node.className = classes.join(' ');
  if (children[0]?.constructor === Object) Object.assign(node, children.shift());
  node.append(...present(children));
  return node;
}

const fill = (node, ...children) => node.replaceChildren(...present(children));
const colour = (index) => `var(--c${index % 8})`;
const keyed = (index, text) => el('span.keyed', { style: `--hue: ${colour(index)}` }, text);
const small = (...text) => el('p.small', text);
const code = (text) => el('code', text);

/** Flags or the words of a command, whose line breaks only between them and never after a hyphen. */
const codeWords = (words) => words.map((word, i) => [i > 0 && ' ', el('code.whole', word)]);

/** One of the agent's notes, which are written for a terminal, as a sentence. */
function noteSentence(note) {
  const sentence = (/^[a-z]+ /.test(note) ? capitalised(note) : note).replace(/\.?$/, '.');
  return el(
    'span',
    sentence.split(/`([^`]+)`/).map((part, i) => (i % 2 ? el('code', codeWords(part.split(' '))) : part)),
  );
}

/** A name such as com.acme.Cache.put:41, whose package is set back and is where the line breaks. */
function codeName(name) {
  const [, scope, rest] = name.match(/^((?:[a-z]\w*\.)+(?=[A-Z]))?(.*)$/s);
  return el('code', scope && el('span.soft', scope), el('span.whole', rest));
}

const list = (items) =>
  items.length > 0 &&
  el(
    'ul',
    items.map((item) => el('li', item)),
  );
const badge = (basis) => basis && [' ', el(`span.basis.${basis}`, basis)];
const card = (title, basis, ...body) => el('div.card', title && el('h3', title, badge(basis)), body);
const grid = (kind, ...cards) => present(cards).length > 0 && el(`div.grid.${kind}`, cards);

/** What the reader has chosen, so that it outlasts the live page's redrawing. */
const chosen = new Map();
const choiceOf = (key, names) => (names.includes(chosen.get(key)) ? chosen.get(key) : names[0]);

/** A row of buttons of which one is pressed. */
function choice(key, label, names, changed) {
  const buttons = names.map((name) => el('button', { onclick: () => press(name) }, name));
  const mark = () => buttons.forEach((button, i) => (button.ariaPressed = names[i] === choiceOf(key, names)));
  function press(name) {
    chosen.set(key, name);
    mark();
    changed();
  }
  mark();
  return Object.assign(el('span.choice', label && el('span.soft', label), buttons), { press });
}

/** A choice with what it selects below it; `draw` gets the chosen name. */
function switchable(key, label, names, draw) {
  const body = el('div.stack');
  const redraw = () => fill(body, draw(choiceOf(key, names)));
  redraw();
  return el('div.stack', names.length > 1 && choice(key, label, names, redraw), body);
}

/** A part of the page with a link in the header; nothing if it has no content. */
function section(link, title, intro, ...body) {
  const id = link.toLowerCase().replaceAll(' ', '-');
  return (
    present(body).length > 0 && { id, link, content: [title && el('h2', title), intro && el('p.soft', intro), body] }
  );
}

/** Shows the sections. An element that is already in its place is left there, and so keeps the focus. */
function show(title, ...parts) {
  const sections = present(parts);
  document.title = `${title} · Barrierscope`;
  fill(
    document.querySelector('nav'),
    sections.map(({ id, link }) => el('a', { href: '#' + id }, link)),
  );
  const main = document.querySelector('main');
  arrange(
    main,
    sections.map(({ id, content }) => {
      const node = document.getElementById(id) ?? el('section', { id });
      arrange(node, present(content));
      return node;
    }),
  );
}

function arrange(parent, nodes) {
  [...parent.children].filter((child) => !nodes.includes(child)).forEach((child) => child.remove());
  nodes.forEach((node, i) => parent.children[i] === node || parent.insertBefore(node, parent.children[i] ?? null));
}
