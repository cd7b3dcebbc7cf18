import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { MOST_REQUESTS } from '../../../../src/tools/audit/cli/capacity.ts';
import { readQueue } from '../../../../src/tools/audit/cli/queue.ts';

const scratch = mkdtempSync(join(tmpdir(), 'cachemath-capacity-'));
afterAll(() => rmSync(scratch, { recursive: true }));

function logOf(requests, more = () => ({})) {
  const path = join(scratch, `${requests}.jsonl`);
  const row = (_, index) => ({
    id: `msg_${index}`,
    model: 'claude-sonnet-5-5',
    usage: { input_tokens: 100, output_tokens: 10 },
    ...more(index),
  });
  writeFileSync(
    path,
    Array.from({ length: requests }, row)
      .map((each) => JSON.stringify(each))
      .join('\n'),
  );
  return path;
}

function readAfter(earlier, path) {
  const queue = {
    files: [{ path, size: 1, named: true }],
    options: {},
    filesTaken: new Int32Array(1),
    bytesRead: new BigInt64Array(1),
    requests: Int32Array.of(earlier),
  };
  return readQueue(queue, () => {});
}

test('the limit counts the requests of every file and thread, and one more is refused', async () => {
  await readAfter(MOST_REQUESTS - 3, logOf(3));
  await expect(readAfter(MOST_REQUESTS - 3, logOf(4))).rejects.toThrow('cachemath sql');
});

test('a body of 16 blocks counts as two more requests', async () => {
  const messages = Array.from({ length: 16 }, (_, turn) => ({ role: turn % 2 ? 'assistant' : 'user', content: 'Hi' }));
  const path = logOf(5, () => ({ request: { model: 'claude-sonnet-5-5', messages } }));
  await readAfter(MOST_REQUESTS - 15, path);
  await expect(readAfter(MOST_REQUESTS - 14, path)).rejects.toThrow('request bodies');
});

const auditInSmallHeap = (path) =>
  spawnSync(process.execPath, ['--max-old-space-size=100', 'scripts/cli.cjs', 'audit', path, '--json'], {
    encoding: 'utf8',
  });
const long = (letter, index) => `${index}`.padStart(290, letter);

test('ids and conversations take no heap', { timeout: 60_000 }, () => {
  // These names alone are 87 MB.
  const path = logOf(150_000, (index) => ({ conversation_id: long('c', index), trace_id: long('t', index) }));
  const { requests, complete } = JSON.parse(auditInSmallHeap(path).stdout);
  expect([requests, complete]).toEqual([150_000, true]);
});

test('spans that are too many for the heap end in a message, not a crash', { timeout: 60_000 }, () => {
  const path = logOf(60_000, (index) => ({ parent_id: long('p', index), trace_id: long('t', index) }));
  const { status, stdout, stderr } = auditInSmallHeap(path);
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
  expect(stderr).toMatch(/too large to audit in memory\. The limit is [\d,]+ requests.*"cachemath sql"/);
});
