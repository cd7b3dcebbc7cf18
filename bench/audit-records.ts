// How long the audit takes on records that are already read, for several shapes of log.
// Usage: node bench/audit-records.ts [REQUESTS...]

import { join } from 'node:path';
import { loadDataset } from '../src/core/catalog/load.ts';
import { List } from '../src/core/columns/list.ts';
import { SECOND } from '../src/core/engine/time.ts';
import { formatCount } from '../src/core/text/format.ts';
import type { UsageRecord } from '../src/core/usage/record.ts';
import { tableOf } from '../src/core/usage/table/record-table.ts';
import { reportOn } from '../src/tools/audit/audit.ts';
import { examine } from '../src/tools/audit/examine.ts';
import { sampleRecords } from '../src/tools/audit/sample.ts';
import { table } from '../src/tools/command-line/terminal.ts';

const now = Date.parse('2027-01-02');
const dataset = loadDataset(join(import.meta.dirname, '../data'));
const sample = sampleRecords(dataset, now);

function gatewayRequest(index: number, read: number, written: number): UsageRecord {
  const usage = { input: 200 + (index % 700), read, writes: { '5m': written }, output: 300 };
  return {
    format: 'Gateway',
    file: 'log',
    line: index,
    at: now - index * 2 * SECOND,
    model: 'claude-sonnet-5-5',
    usage,
  };
}

const SHAPES: Record<string, (index: number) => UsageRecord> = {
  'Agent conversations': (index) => {
    const { at = now, conversation, usage, ...rest } = sample[index % sample.length] as UsageRecord;
    const copy = Math.floor(index / sample.length);
    return Object.assign(
      { at: at + copy * SECOND, conversation: `${conversation} ${copy}`, usage: { ...usage } },
      rest,
    );
  },
  'One shared prefix': (index) => (index % 50 ? gatewayRequest(index, 20_000, 0) : gatewayRequest(index, 0, 20_000)),
  'Every request misses': (index) => gatewayRequest(index, 0, 20_000),
  'No two share a prefix': (index) => gatewayRequest(index, 0, 2000 + ((index * 7919) % 90_000)),
};

/** CPU time, the garbage collector's threads included. */
function timed<T>(work: () => T): [T, number] {
  const before = process.cpuUsage();
  const result = work();
  const { user, system } = process.cpuUsage(before);
  return [result, (user + system) / 1e6];
}

const sizes = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [10_000, 1_000_000];
const rows = sizes.flatMap((length) =>
  Object.entries(SHAPES).map(([shape, make]) => {
    const records = tableOf(new List(make, length));
    const [examination, examining] = timed(() => examine(dataset, records, { now }));
    const [, reporting] = timed(() => reportOn(examination));
    return [shape, formatCount(length), examining.toFixed(2), (examining + reporting).toFixed(2)];
  }),
);
console.log(table([['Log', 'Requests', 'Tariffs and causes, CPU s', 'Whole audit, CPU s'], ...rows], 'lrrr'));
