// The time and memory of `cachemath audit --json` on a gateway's log. Ten million requests take up to 4 GB of disk.
// Usage: node bench/audit-gateway.ts [--only TEXT] [REQUESTS...]
import { deepStrictEqual } from 'node:assert';
import { execFileSync } from 'node:child_process';
import { appendFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { DAY } from '../src/core/engine/time.ts';
import { formatCount } from '../src/core/text/format.ts';
import type { Tokens } from '../src/tools/audit/ledger.ts';
import { seededBetween } from '../src/tools/audit/sample.ts';
import { table } from '../src/tools/command-line/terminal.ts';
import { TRAFFIC, type Traffic } from './audit-gateway/traffic.ts';
import { RESOURCE_COLUMNS, resourceCells, runMeasured } from './resources.ts';

const START = Date.parse('2026-12-15');
const SPAN = 12 * DAY;
const LINES_AT_ONCE = 10_000;

/** Gives the tokens that it wrote. */
function writeLog(folder: string, requests: number, { files, header, lineOf, ...traffic }: Traffic): Tokens {
  const next = traffic.requests(seededBetween());
  const tokens = { input: 0, cacheRead: 0, cacheWrite: 0, output: 0 };
  const started = new Set<string>();
  for (let first = 0; first < requests; first += LINES_AT_ONCE) {
    const path = join(folder, `${Math.floor((first / requests) * files)}.${header ? 'csv' : 'jsonl'}`);
    const lines = header && !started.has(path) ? [header] : [];
    started.add(path);
    for (let index = first; index < Math.min(requests, first + LINES_AT_ONCE); index++) {
      const request = next(START + Math.round((index * SPAN) / requests));
      tokens.input += request.input;
      tokens.cacheRead += request.read;
      tokens.cacheWrite += request.write;
      tokens.output += request.output;
      lines.push(lineOf(request));
    }
    appendFileSync(path, `${lines.join('\n')}\n`);
  }
  return tokens;
}

function cellsFor(requests: number, traffic: Traffic): string[] {
  const folder = mkdtempSync(join(tmpdir(), 'cachemath-bench-'));
  try {
    const tokens = writeLog(folder, requests, traffic);
    const used = runMeasured([process.execPath, 'lib/cli/main.js', 'audit', folder, '--date', '2027-01-02', '--json']);
    const report = JSON.parse(used.output);
    deepStrictEqual([report.requests, report.tokens, report.complete], [requests, tokens, true]);
    return [formatCount(requests), ...resourceCells(used)];
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { only: { type: 'string', default: '' } },
});
const sizes = positionals.length > 0 ? positionals.map(Number) : [1e6, 1e7];
execFileSync(process.execPath, ['scripts/bundle.ts'], { stdio: 'inherit' });
const rows = Object.entries(TRAFFIC)
  .filter(([name]) => name.includes(values.only))
  .flatMap(([name, traffic]) => sizes.map((requests) => [name, ...cellsFor(requests, traffic)]));
console.log(table([['Traffic', 'Requests', ...RESOURCE_COLUMNS], ...rows], 'lrrrr'));
