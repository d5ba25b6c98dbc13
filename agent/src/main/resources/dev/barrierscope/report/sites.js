// The table of sites: grouped, searched, sorted and paged.
'use strict';

const DEFAULT_PACKAGE = '(default package)';
const GROUPINGS = {
  Line: locationOf,
  Instruction: (site) => `${locationOf(site)} #${site.index}`,
  Method: (site) => `${site.class}.${site.method}`,
  Class: (site) => site.class,
  Package: (site) => site.class.slice(0, Math.max(0, site.class.lastIndexOf('.'))) || DEFAULT_PACKAGE,
};

/** What a site can add to a column. `total` is absent where the profile lacks the figure. */
function siteMeasures({ totals, sites }) {
  const runs = (title, kind) => ({
    title,
    basis: 'counted',
    format: count,
    total: totalOf(totals, kind),
    of: (s) => (kindOf(s) === kind ? s.count : undefined),
  });
  const field = (title, name, basis, help, format = count, total = totals?.[name]) => ({
    title,
    basis,
    help,
    format,
    total,
    of: (site) => site[name],
  });
  return [
    runs('Reference loads', 'loads'),
    runs('Reference stores', 'stores'),
    runs('Copied in bulk', 'copied'),
    runs('Primitive accesses', 'primitives'),
    runs('Allocations', 'allocations'),
    field(
      'Bytes',
      'bytes',
      'counted',
      'What the bytecodes ask for; the JIT removes some allocations',
      bytes,
      totals?.allocationBytes,
    ),
    field('TLAB refills', 'tlabRefills', 'observed', 'Allocations that needed a new buffer for their thread'),
    field('Outside TLAB', 'outsideTlab', 'observed', 'Allocations that did not fit their thread’s buffer'),
    ...SLOW_WORK.map((work) => ({
      title: capitalised(work.name),
      help: work.help,
      basis: slowBasis(totals, work),
      format: count,
      total: slowCount(totals, work),
      of: (site) => (site.paths ? slowCount(site, work) : undefined),
    })),
    field('Old to young', 'oldToYoung', 'sampled', 'Stores of a young object into an old one'),
    field('Same value', 'sameValue', 'sampled', 'Stores of the value that was already there'),
    field(
      'Barrier time',
      'estimatedSeconds',
      'estimated',
      'Counts multiplied by calibrated costs',
      time,
      sumKnown(sites.map((site) => site.estimatedSeconds)),
    ),
  ];
}

/** A map from each group's name to its sites and its sums, one for each measure. */
function groupSites(sites, grouping, measures) {
  const groups = new Map();
  for (const site of sites) {
    const name = GROUPINGS[grouping](site);
    let group = groups.get(name);
    if (!group) groups.set(name, (group = { name, sites: [], sums: new Array(measures.length) }));
    group.sites.push(site);
    for (let i = 0; i < measures.length; i++) {
      const value = measures[i].of(site);
      if (value !== undefined) group.sums[i] = (group.sums[i] ?? 0) + value;
    }
  }
  return groups;
}

/** A table with a search box and a choice of grouping. `rowsOf(grouping)` gives rows that have a name and sites. */
function siteBrowser(groupings, sortTitle) {
  const pages = pagedTable(sortTitle);
  const search = el('input', {
    type: 'search',
    placeholder: 'Search classes, methods, fields and types',
    oninput: () => filter(),
  });
  const grouper = choice('grouping', 'Group by', groupings, () => regroup());
  const grouping = () => choiceOf('grouping', groupings);
  let columns, rowsOf, rows;

  const textOf = (row) =>
    (row.text ??= [row.name, ...row.sites.map((s) => `${s.class}.${s.method} ${actionOf(s)}`)].join(' ').toLowerCase());

  function filter(keepPage) {
    const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
    const where = { title: grouping(), style: 'text site', value: (row) => row.name, cell: nameCell };
    pages.update(
      [where, ...columns],
      words.length ? rows.filter((row) => words.every((word) => textOf(row).includes(word))) : rows,
      keepPage,
    );
  }

  function regroup(keepPage) {
    rows = rowsOf(grouping());
    filter(keepPage);
  }

  function nameCell({ name, sites }) {
    const finer = { Package: 'Class', Class: 'Line', Method: 'Line' }[grouping()];
    const actions = (describe) => [...new Set(sites.map(describe))];
    if (!finer)
      return [
        codeName(name),
        el('p.small.clipped', { title: actions(actionOf).join('\n') }, actions(briefActionOf).join(', ')),
      ];
    const onclick = () => {
      search.value = name === DEFAULT_PACKAGE ? '' : name;
      grouper.press(finer);
    };
    return el('button.plain', { onclick, title: `Show by ${finer.toLowerCase()}` }, codeName(name));
  }

  return {
    node: card(null, null, el('div.controls', search, grouper), pages.node),
    update(newColumns, newRowsOf) {
      [columns, rowsOf] = [newColumns, newRowsOf];
      regroup(true);
      return this.node;
    },
  };
}

let profileSites;

function sitesSection(profile) {
  if (!profile.sites.length) return null;
  const weight = sum(profile.sites, (site) => site.weight);
  const cost = {
    title: 'Share of cost',
    basis: 'estimated',
    help: 'Slow paths, stores and bytes, weighted for this collector',
    of: (s) => s.weight,
  };
  const measures = [cost, ...siteMeasures(profile).filter((measure) => measure.total > 0)];
  const columns = measures.map((measure, i) => ({
    ...measure,
    value: (row) => row.sums[i],
    cell: (row) =>
      i === 0
        ? shareCell(row.sums[0] / weight, heaviest / weight)
        : known(row.sums[i]) && el('span', { title: row.sums[i] }, measure.format(row.sums[i])),
  }));
  profileSites ??= siteBrowser(Object.keys(GROUPINGS), cost.title);
  let heaviest;
  function rowsOf(grouping) {
    const rows = [...groupSites(profile.sites, grouping, measures).values()];
    heaviest = largest(rows, (row) => row.sums[0]).sums[0];
    return rows;
  }
  return section(
    'Sites',
    'Where in the code',
    `${plural(profile.sites.length, 'site')} ran, each an instruction that loads, stores or allocates. Click a heading to sort by it.`,
    profileSites.update(columns, rowsOf),
  );
}
