/** A logger may write its counters so far under the names of one request's counts. Then they only ever rise. */
import { groupBy } from '../../engine/collections.ts';
import { promptTokens } from '../../engine/usage.ts';
import type { Collector } from '../collector.ts';
import type { UsageRecord } from '../record.ts';
import type { Call } from './call.ts';
import { columnsQuestion, runningTotalsText } from './questions.ts';

const ROWS_SAMPLED = 500;
/** The outputs of this many requests rise by chance once in 120 times, so their prompts must add up as well. */
const SHORT_RUN = 5;
/** A run of this length needs no other sign. */
const LONG_RUN = 12;
/** A counter falls when its program starts again. The output of single requests falls every second time. */
const SHORTEST_MEAN_RUN = 3;

const rises = ({ usage: before }: UsageRecord, { usage: after }: UsageRecord): boolean =>
  after.output > before.output && promptTokens(after) > promptTokens(before) && after.read >= before.read;

/** Splits the rows of one conversation wherever a count fails to rise. */
function risingRuns(records: UsageRecord[]): UsageRecord[][] {
  const runs: UsageRecord[][] = [];
  for (const record of records.toSorted((a, b) => (a.at ?? 0) - (b.at ?? 0))) {
    const run = runs.at(-1);
    if (run && rises(run.at(-1) as UsageRecord, record)) run.push(record);
    else runs.push([record]);
  }
  return runs;
}

function addsUp(run: UsageRecord[]): boolean {
  if (run.length < SHORT_RUN) return false;
  const prompts = run.map(({ usage }) => promptTokens(usage));
  const growsByWholePrompts = Math.max(...prompts) >= (Math.min(...prompts) * run.length) / 2;
  // Real answers differ in length. Even steps come from a test that raises its sizes on purpose.
  const steps = run.slice(1).map(({ usage }, index) => usage.output - (run[index] as UsageRecord).usage.output);
  return new Set(steps).size > 1 && (growsByWholePrompts || run.length >= LONG_RUN);
}

export class RunningTotals {
  readonly #records: UsageRecord[] = [];
  /** It shows the file's fields. No other is held, because a call holds its whole row, prompt and all. */
  #firstCall: Call | undefined;

  add(call: Call, record: UsageRecord): void {
    // Agents' and providers' counts are documented, and the total of a period rises with the traffic.
    const isKnown = call.shape.agent || call.shape.totals || (record.totals && record.endedAt !== undefined);
    if (isKnown || call.facts.longestPrompt || this.#records.length >= ROWS_SAMPLED) return;
    this.#records.push(record);
    this.#firstCall ??= call;
  }

  end(collector: Collector): void {
    if (collector.options.map?.output !== undefined) return;
    const conversations = [...groupBy(this.#records, ({ conversation }) => conversation).values()];
    const runs = conversations.filter(({ length }) => length >= SHORTEST_MEAN_RUN).flatMap(risingRuns);
    const last = runs.find(addsUp)?.at(-1);
    if (!last || runs.flat().length < runs.length * SHORTEST_MEAN_RUN) return;
    const { tally, holder: unit, path } = this.#firstCall as Call;
    const name = tally.names.output ?? 'output';
    const unclear = [{ name, sample: String(last.usage.output) }];
    collector.report('overlap', last.line, runningTotalsText(name), columnsQuestion({ unit, path, tally, unclear }));
  }
}
