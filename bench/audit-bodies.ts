// The audit of a gateway's log with request bodies, against JSON.parse on each of its lines.
// Usage: node bench/audit-bodies.ts [--megabytes N] [--keep FOLDER]
import { closeSync, mkdtempSync, openSync, rmSync, writeSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { table } from '../src/tools/command-line/terminal.ts';
import { rowsOf, TRAFFIC, type Traffic } from './audit-bodies/traffic.ts';
import { runMeasured } from './resources.ts';

const { values: flags } = parseArgs({
  options: { megabytes: { type: 'string', default: '1000' }, keep: { type: 'string' } },
});
const folder = flags.keep ?? mkdtempSync(join(tmpdir(), 'cachemath-bench-'));

function writeLog(path: string, traffic: Traffic): void {
  const file = openSync(path, 'w');
  let bytes = 0;
  for (const row of rowsOf(traffic)) {
    bytes += writeSync(file, `${JSON.stringify(row)}\n`);
    if (bytes >= Number(flags.megabytes) * 1e6) break;
  }
  closeSync(file);
}

const READLINE = `require('node:readline').createInterface({ input: require('node:fs').createReadStream(process.argv[1]) })
  .on('line', (line) => JSON.parse(line))`;

const rows = Object.entries(TRAFFIC).map(([name, traffic], index) => {
  const path = join(folder, `${index}.jsonl`);
  writeLog(path, traffic);
  const parse = runMeasured([process.execPath, 'bench/audit-bodies/parse-lines.cjs', path]);
  const readline = runMeasured([process.execPath, '-e', READLINE, path]);
  const { output, seconds, mebibytes } = runMeasured([process.execPath, 'lib/cli/main.js', 'audit', path, '--json']);
  if (!flags.keep) rmSync(path);
  return [
    name,
    String(JSON.parse(output).bodies.requests),
    seconds.toFixed(1),
    ...[parse, readline].map((other) => `${(seconds / other.seconds).toFixed(1)}x`),
    mebibytes.toFixed(0),
  ];
});
if (!flags.keep) rmSync(folder, { recursive: true });
const head = [`${flags.megabytes} MB`, 'Requests', 'Seconds', 'Against the quickest', 'Against readline', 'MiB'];
console.log(table([head, ...rows], 'lrrrrr'));
