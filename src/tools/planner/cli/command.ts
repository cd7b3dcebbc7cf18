import { allModels, isOnSale, lineUp } from '../../../core/engine/models.ts';
import { FieldError } from '../../../core/text/field-names.ts';
import { type Command, datasetFlag, InputError } from '../../command-line/command.ts';
import { budgetOf } from '../budget/budget.ts';
import { budgetJson, monthsJson } from '../budget/budget-json.ts';
import { dateOf, PLAN_NAMES, type PlanFile } from '../budget/plan-file.ts';
import { plannedOf, shareFrom } from '../inputs.ts';
import { planJson } from '../json.ts';
import { namedOffering, offeringsOf, optionsOf } from '../offerings.ts';
import { plan } from '../plan.ts';
import { planFlag, tableFlag } from './files.ts';
import { type Flags, flagOf, givenInputs, inputsFrom, parseFlags } from './flags.ts';
import { PLAN_HELP } from './help.ts';
import { budgetReport, lines, modelReport, monthsReport, paragraphs, rankingReport } from './report.ts';

const WITH_FILE = ['file', 'compare', 'date', 'months', 'monthly-growth', 'data', 'json'];

const asJson = (value: object): string => JSON.stringify(value, null, 2);

async function planFromFile(path: string, flags: Flags): Promise<string> {
  const stray = Object.keys(flags).find((flag) => !WITH_FILE.includes(flag));
  if (stray) throw new InputError(`--${stray} cannot be used with --file. Set it in the file, on a workload.`);
  const { date, months, monthlyGrowth } = givenInputs(flags);
  const saved = await planFlag('file', path);
  const other = flags.compare === undefined ? undefined : await planFlag('compare', flags.compare);
  const file: PlanFile = {
    ...saved,
    months: months ?? saved.months,
    monthlyGrowth: monthlyGrowth === undefined ? saved.monthlyGrowth : shareFrom(monthlyGrowth),
    alternative: other
      ? { name: other.name === saved.name ? PLAN_NAMES[1] : other.name, workloads: other.workloads }
      : saved.alternative,
  };
  const budget = budgetOf(await datasetFlag(flags.data), file, date ?? dateOf(file) ?? Date.now());
  return flags.json ? asJson(budgetJson(budget)) : budgetReport(budget);
}

async function planFromFlags(flags: Flags): Promise<string> {
  if (flags.compare !== undefined) throw new InputError('--compare needs --file.');
  const table = await tableFlag(flags);
  const inputs = inputsFrom(flags, table);
  const dataset = await datasetFlag(flags.data);
  const planned = plannedOf(inputs);
  const { date: at, months } = inputs;
  const request = { workload: planned.workload, options: optionsOf(dataset, planned, at) };

  const isForOne = flags.model !== undefined;
  const onSale = allModels(dataset).filter((model) => isOnSale(model, at));
  const offered = isForOne
    ? [namedOffering(dataset, planned.model, planned, at)]
    : offeringsOf(dataset, onSale, planned, at);
  const models = isForOne || inputs.all || flags.json ? offered : lineUp(offered, at);
  const result = plan(models, request.workload, request.options);
  const file = { format: 1 as const, months, monthlyGrowth: shareFrom(inputs.monthlyGrowth), workloads: [planned] };
  const budget = 'months' in flags || 'strategy' in flags ? budgetOf(dataset, file, at) : undefined;
  const line = budget?.plans[0].lines[0];

  if (flags.json) {
    const months = budget && line && { strategy: line.used?.strategy ?? null, ...monthsJson(line, budget) };
    return asJson({ ...planJson(result, request.workload, at), trafficRead: table?.sentences, budget: months });
  }
  return paragraphs([
    isForOne ? modelReport(result, request) : rankingReport(result, request, offered.length - models.length),
    table && lines(table.sentences),
    budget && monthsReport(budget),
  ]);
}

export const run: Command = async (args) => {
  const flags = parseFlags(args);
  try {
    if (flags.help) console.log(PLAN_HELP);
    else console.log(await (flags.file === undefined ? planFromFlags(flags) : planFromFile(flags.file, flags)));
  } catch (error) {
    if (!(error instanceof FieldError)) throw error;
    // Without a file, the one workload's fields are flags.
    const place = flags.file === undefined ? `--${flagOf(error.field.replace(/^.*: /, ''))}` : error.field;
    throw new InputError(`${place}: ${error.problem}`);
  }
  return 0;
};
