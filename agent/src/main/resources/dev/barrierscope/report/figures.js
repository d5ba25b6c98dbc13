// Figures that several parts of the page derive from a profile.
'use strict';

const ACCESS_KINDS = {
  getfield: 'loads',
  getstatic: 'loads',
  arrayload: 'loads',
  handleload: 'loads',
  putfield: 'stores',
  putstatic: 'stores',
  arraystore: 'stores',
  handlestore: 'stores',
};

/** For a site or a row of the totals: loads, stores (both of references), primitives, copied or allocations. */
function kindOf({ op, type }) {
  if (op === 'arraycopy') return 'copied';
  if (!ACCESS_KINDS[op]) return 'allocations';
  return type === 'reference' ? ACCESS_KINDS[op] : 'primitives';
}

/** Absent where the count level does not cover the kind. */
function totalOf(totals, kind) {
  if (!totals) return undefined;
  if (kind === 'allocations') return sum(Object.values(totals.allocations));
  return sumKnown(totals.accesses.filter((access) => kindOf(access) === kind).map((access) => access.count));
}

const locationOf = (site) => `${site.class}.${site.method}${site.line == null ? '' : ':' + site.line}`;
const actionOf = (site) => `${site.op} ${site.field ?? (site.type === 'reference' ? '' : site.type)}`.trim();
const briefActionOf = (site) => actionOf({ ...site, type: site.type.split('.').at(-1) });
const isJdk = (name) => /^(java|javax|jdk|sun|com\.sun)\./.test(name);
const longestPause = ({ gc }) => gc?.slowestPauses[0]?.seconds;
const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

function describeRun({ jvm, run }) {
  return [
    `JDK ${jvm.version}`,
    jvm.generational && ['zgc', 'shenandoah'].includes(jvm.collector) && 'generational',
    `heap up to ${bytes(jvm.maxHeapBytes)}`,
    plural(jvm.processors, 'processor'),
    `count=${run.count}`,
    run.count !== 'none' && `paths=${run.paths}`,
    ...Object.entries(run.labels).map(([name, value]) => `${name}=${value}`),
    `pid ${jvm.pid}`,
    `from ${new Date(run.startMillis).toLocaleString()}`,
  ]
    .filter(Boolean)
    .join(' · ');
}
