// Tables. A column has a title and a cell(row), and may have a basis, a help text, a style and a value(row) to sort by.
'use strict';

function table(columns, rows, heading = (column) => el('th', column.title)) {
  const shown = present(columns);
  const styled = (node, column) => Object.assign(node, { className: `${node.className} ${column.style ?? ''}` });
  const head = shown.map((column) => {
    const th = styled(heading(column), column);
    th.title = column.help ?? '';
    if (column.basis) th.append(el('div', badge(column.basis)));
    return th;
  });
  const cell = (column, row) => {
    const content = column.cell(row);
    return styled(content?.tagName === 'TD' ? content : el('td', content), column);
  };
  const body = rows.map((row) =>
    el(
      'tr',
      shown.map((column) => cell(column, row)),
    ),
  );
  return el('div.scroll', el('table', el('thead', el('tr', head)), el('tbody', body)));
}

/** A cell with a bar for its share, which is full at the greatest share in the table. */
const shareCell = (share, greatest, ...text) =>
  el('td.share', { style: `--share: ${100 * (share / greatest || 0)}%` }, percent(share), text);

/** A sortable table that draws one page of its rows, so that their number hardly matters. */
function pagedTable(sortTitle) {
  const PAGE = 15;
  const node = el('div.stack');
  let columns, rows;
  let descending = true;
  let first = 0;

  function sort() {
    const { value } = columns.find((column) => column.title === sortTitle) ?? columns[1];
    const order = descending ? -1 : 1;
    const keyed = rows.map((row) => ({ row, key: value(row) ?? -Infinity }));
    rows = keyed.sort((a, b) => (a.key < b.key ? -order : a.key > b.key ? order : 0)).map(({ row }) => row);
    draw();
  }

  function heading(column) {
    const onclick = () => {
      descending = column.title === sortTitle ? !descending : !column.style;
      sortTitle = column.title;
      first = 0;
      sort();
    };
    const ariaSort = column.title !== sortTitle ? null : descending ? 'descending' : 'ascending';
    return el('th', { ariaSort }, el('button.plain', { onclick }, column.title));
  }

  function turn(label, to) {
    const onclick = () => {
      first = to;
      draw();
    };
    return el('button', { onclick, disabled: to < 0 || to >= rows.length }, label);
  }

  function draw() {
    const page = rows.slice(first, first + PAGE);
    const range = rows.length
      ? `${first + 1} to ${first + page.length} of ${plural(rows.length, 'row')}`
      : 'Nothing matches.';
    const pager = rows.length > PAGE && [turn('Previous', first - PAGE), turn('Next', first + PAGE)];
    fill(node, table(columns, page, heading), el('div.controls', pager, el('span.small.range', range)));
  }

  function update(newColumns, newRows, keepPage) {
    [columns, rows] = [newColumns, newRows];
    if (!keepPage || first >= rows.length) first = 0;
    sort();
  }

  return { node, update };
}
