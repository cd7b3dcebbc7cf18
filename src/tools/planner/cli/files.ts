/** The files that the plan command reads: a table of traffic, and saved plans. */
import { readFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { listOf } from '../../../core/text/format.ts';
import { InputError } from '../../command-line/command.ts';
import { STANDARD_INPUT, whyUnreadable } from '../../command-line/input-files.ts';
import { warn } from '../../command-line/terminal.ts';
import { type PlanFile, parsePlanFile } from '../budget/plan-file.ts';
import type { TrafficTable } from '../traffic-table/read.ts';
import { type Flags, TABLE_FLAGS } from './flags.ts';

const refusal = (flag: string, path: string, problem: string): InputError =>
  new InputError(`--${flag} ${JSON.stringify(path)}: ${problem}`);

async function readText(flag: string, path: string): Promise<string> {
  const { textOf } = await import('../../../core/usage/bytes.ts');
  const bytes = await (path === STANDARD_INPUT ? buffer(process.stdin) : readFile(path)).catch((error: unknown) => {
    throw refusal(flag, path, whyUnreadable(error));
  });
  return textOf([bytes]).catch((error: Error) => {
    throw refusal(flag, path, error.message);
  });
}

export async function tableFlag(flags: Flags): Promise<TrafficTable | undefined> {
  const answered = Object.entries(TABLE_FLAGS).filter(([, flag]) => flag in flags);
  if (flags.hourly === undefined) {
    if (answered[0]) throw new InputError(`--${answered[0][1]} needs --hourly.`);
    return undefined;
  }
  const { readTraffic } = await import('../traffic-table/read.ts');
  const answers = Object.fromEntries(answered.map(([topic, flag]) => [topic, flags[flag]]));
  const { value, problem, question } = readTraffic(await readText('hourly', flags.hourly), answers);
  if (value) return value;
  const choices = question?.choices.map(
    ({ value, label }) => JSON.stringify(value) + (label === value ? '' : ` (${label})`),
  );
  const advice = question && choices ? ` Add --${TABLE_FLAGS[question.topic]} with ${listOf(choices, 'or')}.` : '';
  throw refusal('hourly', flags.hourly, `${problem}${advice}`);
}

export async function planFlag(flag: string, path: string): Promise<PlanFile> {
  const { value, problem, warning } = parsePlanFile(await readText(flag, path));
  if (warning) warn(warning);
  if (value) return value;
  throw refusal(flag, path, problem);
}
