#!/usr/bin/env node
import module from 'node:module';
import manifest from '../../package.json' with { type: 'json' };
import { type Command, InputError, isBadInput } from '../tools/command-line/command.ts';
import { warn } from '../tools/command-line/terminal.ts';

// From Node 22 on, later runs skip compiling the command.
module.enableCompileCache?.();

/** Loaded on demand, so that each command starts with only its own code. */
const COMMANDS = new Map<string, () => Promise<{ run: Command }>>([
  ['plan', () => import('../tools/planner/cli/command.ts')],
  ['audit', () => import('../tools/audit/cli/command.ts')],
  ['sql', () => import('../tools/audit/cli/sql-command.ts')],
  ['check', () => import('../tools/check/cli/command.ts')],
  ['serve', () => import('./serve.ts')],
]);

const HELP = `Usage: cachemath COMMAND [options]

  plan    what a workload will cost, and the cheapest way to cache it
  audit   what caching did to the usage that you already have
  sql     a query that adds up a warehouse table of requests, for audit to price
  check   why a second request misses the cache
  serve   the guide and its calculators, on localhost

Run "cachemath COMMAND --help" for its options.`;

async function main([name, ...args]: string[]): Promise<number> {
  if (name === undefined || name === 'help' || name === '--help' || name === '-h') {
    console.log(HELP);
    return 0;
  }
  if (name === '--version' || name === '-v') {
    console.log(manifest.version);
    return 0;
  }
  const load = COMMANDS.get(name);
  if (!load) throw new InputError(`There is no command "${name}". Use ${[...COMMANDS.keys()].join(', ')}.`);
  return (await load()).run(args);
}

function fail(message: string): void {
  warn(message.replaceAll('\n', ' '));
  process.exitCode = 2;
}

process.stdout.on('error', ({ code, message }: NodeJS.ErrnoException) => {
  // A reader such as `head` may stop early, which is no fault.
  if (code === 'EPIPE') return;
  fail(`The output could not be written: ${code === 'ENOSPC' ? 'the disk is full' : message}.`);
  process.exit();
});

main(process.argv.slice(2)).then(
  (exitCode) => {
    process.exitCode = exitCode;
  },
  (error: unknown) => {
    if (!isBadInput(error)) throw error;
    fail(error.message);
  },
);
