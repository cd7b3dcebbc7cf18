import { expect, test } from 'vitest';
import { threadsFor } from '../../../../src/tools/audit/cli/thread-count.ts';

const filesOf = (count, megabytes, path = 'log.jsonl') => Array(count).fill({ path, size: megabytes * 2 ** 20 });

test.each([
  ['a few megabytes', filesOf(10, 5), undefined, 8, 1],
  ['400 MB', filesOf(10, 40), undefined, 8, 3],
  ['400 MB once unzipped', filesOf(10, 5, 'log.jsonl.gz'), undefined, 8, 3],
  ['a few megabytes that have turned out to be slow', filesOf(10, 5), 2000, 8, 5],
  ['two large files', filesOf(2, 5000), undefined, 8, 2],
  ['many large files on two cores', filesOf(20, 5000), undefined, 2, 2],
  ['many large files on many cores', filesOf(20, 5000), undefined, 64, 6],
  ['large files beside standard input', [{ path: '-' }, ...filesOf(20, 5000)], undefined, 8, 1],
])('the threads for %s', (_, files, work, cores, threads) => {
  expect(threadsFor(files, work, cores)).toBe(threads);
});
