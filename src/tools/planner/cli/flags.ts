/** From the plan command's flags to the planner's inputs. Each input has a flag of the same name. */
import { parseArgs } from 'node:util';
import type { Field } from '../../../core/text/fields.ts';
import { listOf } from '../../../core/text/format.ts';
import { COMMON_OPTIONS, flagValue, InputError } from '../../command-line/command.ts';
import { TRAFFIC_KINDS } from '../arrivals/traffic.ts';
import { conflictIn, FIELDS } from '../input-fields.ts';
import { countedVolume, type Inputs, inputsOf, ONE_MONTH, PRICE_INPUTS, unusedInputs } from '../inputs.ts';
import { PRESETS } from '../presets.ts';
import type { TrafficTable } from '../traffic-table/read.ts';

type Name = keyof typeof FIELDS;

/** `--turns` chooses the shape, and the rest come from the file that `--hourly` names. */
const WITHOUT_FLAG: Name[] = ['shape', 'name', 'hourly', 'bucketMinutes', 'firstWeekday'];
const NAMES = (Object.keys(FIELDS) as Name[]).filter((name) => !WITHOUT_FLAG.includes(name));
const SWITCHES: Name[] = ['oneFirst', 'fixedPauses', 'canWait', 'noPings', 'regional', 'all'];
const REQUIRED: Name[] = ['prefix', 'input', 'output', 'perDay'];
const FOR_ONE_MODEL: Name[] = [...Object.values(PRICE_INPUTS), 'strategy', 'months', 'monthlyGrowth'];
/** What a flag needs in order to have an effect. The rest need --turns. */
const NEEDS: Partial<Record<Name, string>> = {
  burstiness: 'needs --traffic typical',
  burstMinutes: 'needs --bursts',
  utcOffset: 'needs --traffic office or --hourly',
  countsAre: 'needs --hourly and --turns',
  skew: 'and --busiest-tenth say the same thing. Give only one',
};

/** The flag that answers each question about a traffic table. */
export const TABLE_FLAGS = {
  column: 'hourly-column',
  dateOrder: 'date-order',
  dots: 'hourly-dots',
  gaps: 'hourly-gaps',
  unit: 'hourly-unit',
  bucketMinutes: 'bucket-minutes',
} as const;

export const flagOf = (name: string): string => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

const TEXT = { type: 'string' } as const;
const OPTIONS = {
  ...Object.fromEntries(
    NAMES.map((name) => [flagOf(name), SWITCHES.includes(name) ? ({ type: 'boolean' } as const) : TEXT]),
  ),
  ...(Object.fromEntries(Object.values(TABLE_FLAGS).map((flag) => [flag, TEXT])) as Record<
    (typeof TABLE_FLAGS)[keyof typeof TABLE_FLAGS],
    typeof TEXT
  >),
  ...COMMON_OPTIONS,
  ...{ model: TEXT, preset: TEXT, hourly: TEXT, file: TEXT, compare: TEXT },
} as const;

export type Flags = ReturnType<typeof parseArgs<{ options: typeof OPTIONS }>>['values'];

/** parseArgs takes the -5 of `--utc-offset -5` for a flag, unless the two are joined. */
export function parseFlags(args: string[]): Flags {
  const isNegative = (arg = ''): boolean => /^-[\d.]/.test(arg);
  const joined = args.flatMap((arg, index) => {
    if (isNegative(arg) && args[index - 1]?.startsWith('--')) return [];
    return arg.startsWith('--') && isNegative(args[index + 1]) ? `${arg}=${args[index + 1]}` : arg;
  });
  return parseArgs({ args: joined, options: OPTIONS }).values;
}

function oneOf(flag: string, typed: string, choices: string[]): void {
  if (!choices.includes(typed)) flagValue(flag, typed, { problem: `Use ${listOf(choices, 'or')}.` });
}

export function givenInputs(flags: Record<string, unknown>): Partial<Inputs> {
  const given = NAMES.filter((name) => flagOf(name) in flags).map((name) => {
    const typed = String(flags[flagOf(name)]);
    const field: Field<unknown> = FIELDS[name];
    if (name === 'traffic') oneOf(name, typed, TRAFFIC_KINDS);
    if (name === 'countsAre') oneOf(flagOf(name), typed, ['requests', 'conversations']);
    return [name, flagValue(flagOf(name), typed, field.parse(typed))];
  });
  return Object.fromEntries(given);
}

/** --bursts, --cold-starts and --hourly each choose their own kind of traffic. */
function trafficIn({ traffic, bursts, coldStarts }: Partial<Inputs>, table?: TrafficTable): Partial<Inputs> {
  const kinds = new Set([
    traffic,
    bursts === undefined ? undefined : ('bursts' as const),
    coldStarts === undefined ? undefined : ('cold-starts' as const),
    table && ('hourly' as const),
  ]);
  const [kind, other] = [...kinds].filter(Boolean);
  if (other) throw new InputError('Give only one of --traffic, --bursts, --hourly and --cold-starts.');
  if (kind === 'cold-starts' && coldStarts === undefined) throw new InputError('Give the count, as --cold-starts N.');
  if (kind === 'bursts' && bursts === undefined) throw new InputError('Give the count, as --bursts N.');
  return kind ? { traffic: kind } : {};
}

export function inputsFrom(flags: Flags, table?: TrafficTable): Inputs {
  const given = givenInputs(flags);
  if (flags.preset !== undefined)
    oneOf(
      'preset',
      flags.preset,
      PRESETS.map(({ id }) => id),
    );
  const preset = PRESETS.find(({ id }) => id === flags.preset);
  const missing = REQUIRED.filter((name) => !preset && !(name in given) && !(name === 'perDay' && table));
  if (missing.length > 0) {
    const named = listOf(missing.map((name) => `--${flagOf(name)}`));
    throw new InputError(`Give ${named}, or a --preset, or a plan with --file. See "cachemath plan --help".`);
  }

  const { workload, canWait } = preset ?? PRESETS[0];
  const inputs: Inputs = {
    ...inputsOf({ model: '', workload, canWait }),
    ...ONE_MONTH,
    date: Date.now(),
    ...(table && {
      hourly: table.counts,
      bucketMinutes: table.bucketMinutes,
      firstWeekday: table.firstWeekday,
      countsAre: table.countsAre,
    }),
    ...given,
    ...trafficIn(given, table),
    ...('turns' in given && { shape: 'conversation' }),
  };
  if (table && !('perDay' in given)) inputs.perDay = countedVolume(inputs) ?? inputs.perDay;

  const stray = unusedInputs(inputs).find((name) => name in given);
  if (stray) throw new InputError(`--${flagOf(stray)} ${NEEDS[stray] ?? 'needs --turns'}.`);
  const forOne = FOR_ONE_MODEL.find((name) => name in given);
  if (forOne && flags.model === undefined) throw new InputError(`--${flagOf(forOne)} needs --model.`);
  if ('monthlyGrowth' in given && !('months' in given)) throw new InputError('--monthly-growth needs --months.');
  const conflict = conflictIn(inputs);
  if (conflict) throw new InputError(`--${flagOf(conflict.name)}: ${conflict.problem}`);
  return inputs;
}
