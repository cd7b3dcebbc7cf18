import { execFile, spawnSync } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterAll, describe, expect, test, vi } from 'vitest';
import { listFiles } from '../../../../src/tools/audit/cli/files.ts';
import { readFiles } from '../../../../src/tools/audit/cli/pool.ts';
import { progressOn } from '../../../../src/tools/audit/cli/progress.ts';
import { jsonl, response } from '../../../core/usage/support.ts';

const CASES = 'test/core/usage/fixtures/cases';
const scratch = mkdtempSync(join(tmpdir(), 'cachemath-audit-'));
afterAll(() => rmSync(scratch, { recursive: true }));

function save(name, content) {
  const path = join(scratch, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

function audit(args, input = '', home = scratch) {
  return new Promise((resolve) => {
    const command = ['src/cli/main.ts', 'audit', '--date', '2026-12-21', ...args];
    const child = execFile(
      process.execPath,
      command,
      { env: { HOME: home, USERPROFILE: home } },
      (error, stdout, stderr) => resolve({ code: error?.code ?? 0, stdout, stderr }),
    );
    child.stdin.end(input);
  });
}

// One response is 500 × $2 + 8,000 × $0.10 + 1,500 × $2.50 + 200 × $10 per million, which is $0.00755.

test('a folder is read with each request once, past unrelated files and links that loop', async () => {
  const file = save('logs/a.jsonl', jsonl(response('a'), response('b')));
  save('logs/old/a.jsonl.gz', gzipSync(jsonl(response('b'), response('c'))));
  save('logs/package.json', '{ "name": "shop", }');
  save('logs/README.md', jsonl(response('example')));
  symlinkSync('..', join(scratch, 'logs/old/loop'));
  const { stdout } = await audit([dirname(file), file, '--json']);
  expect(JSON.parse(stdout)).toMatchObject({ requests: 3, usd: '0.02265', problems: [] });
});

test('standard input is read, and --model fills in only what a record lacks', async () => {
  const input = gzipSync(jsonl({ usage: response('a').usage }, response('b')));
  const { stdout } = await audit(['-', '--model', 'us.anthropic.claude-sonnet-5-5', '--json'], input);
  // One request at 1.1 times the price, and one at the price.
  expect(JSON.parse(stdout)).toMatchObject({ requests: 2, usd: '0.015855' });
});

test('the report leads with the cost, lists a broken line, and lets no text drive the terminal', async () => {
  const odd = { ...response('b'), model: 'odd\x1b[2J' };
  const { code, stdout } = await audit(['-'], `${jsonl(response('a'))}{"id":"cut\n${jsonl(odd)}`);
  expect(code).toBe(0);
  expect(stdout.split('\n')[0]).toContain('$0.00755');
  expect(stdout).toContain('standard input:2: This is not valid JSON.');
  expect(stdout).toContain('odd\\u001b');
  expect(stdout).not.toContain('\x1b');
});

test('--csv lets no text drive the terminal either', async () => {
  const { stdout } = await audit(['-', '--csv'], jsonl({ ...response('a'), model: 'odd\x1b[2J' }));
  expect(stdout).toContain('odd\\u001b');
  expect(stdout).not.toContain('\x1b');
});

test('--csv gives a row for each request, which a later audit does not count again', async () => {
  const { stdout } = await audit(['-', '--csv'], jsonl(response('a'), response('b')));
  expect(stdout.match(/,0\.00755,/g)).toHaveLength(2);
  expect((await audit(['-'], stdout)).stderr).toContain('the export of an audit');
});

test('--compare adds a what-if on another model', async () => {
  const { stdout } = await audit([`${CASES}/claude-code-repeated-rows.jsonl`, '--compare', 'gpt-5.4', '--json']);
  expect(JSON.parse(stdout).whatIfs).toContainEqual(expect.objectContaining({ kind: 'model', id: 'gpt-5.4' }));
});

test('--compare says why a report of totals cannot be replayed', async () => {
  const { stdout } = await audit([
    'test/core/usage/fixtures/awkward/report-daily.csv',
    '--compare',
    'gpt-5.4',
    '--json',
  ]);
  expect(JSON.parse(stdout).caveats).toContainEqual(expect.stringMatching(/no comparison with GPT-5.4.*only totals/));
});

describe('a log of request bodies with a changing secret in the system prompt, and no usage', () => {
  const log = jsonl(
    ...[1, 2, 3].map((minute) => {
      const system = [
        {
          type: 'text',
          text: `Zebra ${minute}. ${'Answer briefly. '.repeat(2000)}`,
          cache_control: { type: 'ephemeral' },
        },
      ];
      const request = {
        model: 'claude-sonnet-5-5',
        max_tokens: 9,
        system,
        messages: [{ role: 'user', content: 'Hi' }],
      };
      return { timestamp: `2026-12-01T09:0${minute}:00Z`, request };
    }),
  );

  test.each([
    [[], true],
    [['--json'], false],
    [['--html'], false],
    [['--html', '--with-prompt-text'], true],
  ])('with %j shows the fault and no bill, and quotes the prompt: %s', async (flags, isQuoted) => {
    const { stdout } = await audit(['-', ...flags], log);
    expect(stdout).toContain('system[0].text');
    expect(stdout).toContain('their cost is unknown');
    expect(stdout.includes('Zebra')).toBe(isQuoted);
  });

  test('cannot pass a gate on the read share', async () => {
    expect(await audit(['-', '--min-read-share', '50'], log)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('needs token counts'),
    });
  });
});

test('with no path it reads the installed agents’ logs, says which, and opens nothing beside them', async () => {
  save('home/.claude/projects/shop/a.jsonl', readFileSync(`${CASES}/claude-code-repeated-rows.jsonl`));
  save('home/.codex/sessions/2026/b.jsonl', readFileSync(`${CASES}/codex-repeated-counters.jsonl`));
  save('home/.gemini/tmp/shop/logs.json', jsonl(response('not a chat')));
  const { stdout, stderr } = await audit(['--json'], '', join(scratch, 'home'));
  expect(JSON.parse(stdout)).toMatchObject({ files: 2, complete: true });
  expect(stderr).toMatch(/^.*Claude Code: .*projects\n.*Codex: .*sessions\n$/);
});

test('every file in a folder is read, skipped or named', async () => {
  const folder = dirname(save('mixed/a.jsonl', jsonl(response('a'))));
  const skippedFiles = [save('mixed/logo.png', 'picture'), save('mixed/package.json', '{ "name": "shop" }')];
  symlinkSync('moved.jsonl', join(folder, 'b.jsonl'));
  const { stdout } = await audit([folder, '--json']);
  expect(JSON.parse(stdout)).toMatchObject({
    requests: 1,
    complete: false,
    skippedFiles,
    problems: [{ kind: 'unread', file: join(folder, 'b.jsonl') }],
  });
});

// 8,000 of the 10,000 prompt tokens are read.
test.each([
  ['80', 0],
  ['80.5%', 1],
])('--min-read-share %s exits %d, and still prints the report', async (least, expected) => {
  const { code, stdout, stderr } = await audit(['-', '--min-read-share', least, '--json'], jsonl(response('a')));
  expect([code, JSON.parse(stdout).readShare, stderr.includes('below the minimum')]).toEqual([
    expected,
    0.8,
    expected === 1,
  ]);
});

test.each([
  [1, 0],
  [3, 2],
])('--min-read-share with %d broken rows beside 200 good ones exits %d', async (broken, expected) => {
  const good = jsonl(...Array.from({ length: 200 }, (_, index) => response(`msg_${index}`)));
  const { code, stdout } = await audit(
    ['-', '--min-read-share', '50', '--json'],
    `${good}\n${'{"usage": {"inp\n'.repeat(broken)}`,
  );
  expect([code, JSON.parse(stdout).problemCount]).toEqual([expected, broken]);
});

test.runIf(existsSync('/dev/full')).each(['--json', '--csv'])('%s to a full disk gives one clear line', (flag) => {
  const options = {
    input: jsonl(response('a')),
    stdio: ['pipe', openSync('/dev/full', 'w'), 'pipe'],
    encoding: 'utf8',
  };
  const { status, stderr } = spawnSync(process.execPath, ['src/cli/main.ts', 'audit', '-', flag], options);
  expect([status, stderr]).toEqual([2, 'cachemath: The output could not be written: the disk is full.\n']);
});

test.each([
  [[], '', 'No logs of Claude Code, Codex'],
  [['-', '--json', '--html'], '', 'only one of'],
  [['-', '--map', 'reads=x'], '', 'no field named "reads"'],
  [['-', '--platform', 'my-box'], '', 'no prices for that host'],
  [['-', '--date-order', 'dmy'], '', 'day-first or month-first'],
  [['-', '--from', '2027-01-02', '--to', '2027-01-01'], '', '--from must be before --to'],
  [['-', '--min-read-share', '0.8'], '', 'Write 80 if you mean that'],
  [['missing.jsonl'], '', 'missing.jsonl: There is no such file'],
  [['-'], 'Dear diary', 'Expected token counts'],
  [['-'], jsonl(response('a', { input_tokens: -1 })), 'standard input:1: input_tokens is -1'],
  [['-', '--compare', 'orchid'], jsonl(response('a')), 'There is no model "orchid"'],
])('bad input exits 2 with one line: %j', async (args, input, cause) => {
  const { code, stdout, stderr } = await audit(args, input);
  expect([code, stdout, stderr.split('\n').length]).toEqual([2, '', 2]);
  expect(stderr).toContain(cause);
});

test('files read on two threads give the same readings as on one', async () => {
  const names = Array.from({ length: 40 }, (_, index) => `many/${index}.jsonl`);
  const { files } = listFiles(names.map((name) => save(name, `${jsonl(response(name))}{"id":"cut\n`)));
  expect(await readFiles(files, {}, undefined, 2)).toEqual(await readFiles(files, {}, undefined, 1));
});

test.each([
  [true, ['\r\x1b[2KRead 250 of 1,000 MB (25%)', '\r\x1b[2K']],
  [false, []],
])('progress is drawn after a moment, only on a terminal: %s', (isTTY, expected) => {
  const now = vi.spyOn(performance, 'now').mockReturnValue(0);
  const drawn = [];
  const progress = progressOn({ isTTY, write: (text) => drawn.push(text) }, 1e9);
  progress.show(1e6);
  now.mockReturnValue(1000);
  progress.show(250e6);
  progress.clear();
  now.mockRestore();
  expect(drawn).toEqual(expected);
});
