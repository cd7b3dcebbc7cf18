/** Audits what was read, and writes the result to standard output. */

import { once } from 'node:events';
import type { Dataset } from '../../../core/engine/dataset.ts';
import { countOf, formatPercent } from '../../../core/text/format.ts';
import { problemText } from '../../../core/usage/messages.ts';
import { makesIncomplete } from '../../../core/usage/record.ts';
import type { RecordTable } from '../../../core/usage/table/record-table.ts';
import { InputError } from '../../command-line/command.ts';
import { plainText, warn } from '../../command-line/terminal.ts';
import { type Audit, type Audited, type AuditRequest, auditRecords } from '../audit.ts';
import { mayBeBiased } from '../completeness.ts';
import { requestsCsv } from '../report/csv.ts';
import { auditJson } from '../report/json.ts';
import { hasUsage } from '../summary.ts';
import type { Output } from './flags.ts';

interface PrintOptions extends AuditRequest {
  dataset: Dataset;
  output: Output;
  promptText: boolean | undefined;
  leastReadShare: number | undefined;
}

/** Each gives its text in pieces. Code that only one of them needs is loaded on demand. */
const WRITERS: Record<Output, (audited: Audited, options: PrintOptions) => Promise<Iterable<string>>> = {
  text: async ({ audit }) => [(await import('./report.ts')).auditText(audit)],
  html: async ({ audit }, { promptText }) => [(await import('../report/html.ts')).auditHtml(audit, { promptText })],
  json: async (audited, { dataset }) => {
    const { withPlan } = await import('../with-plan.ts');
    return [`${JSON.stringify(auditJson(withPlan(dataset, audited)), null, 2)}\n`];
  },
  csv: async (audited) => requestsCsv(audited, plainText),
};

/** Output that goes to a program or a file is not read by the person who ran the command. */
function warnOfProblems({ input: { problems, problemCount } }: Audit): void {
  const fault = problems.find(makesIncomplete);
  if (fault) warn(`The total is incomplete: the input has ${countOf(problemCount, 'problem')}. ${problemText(fault)}`);
}

async function write(pieces: Iterable<string>): Promise<void> {
  for (const piece of pieces) {
    if (process.stdout.destroyed) return;
    // The entry point reports a failure to write.
    if (!process.stdout.write(piece)) await once(process.stdout, 'drain').catch(() => {});
  }
}

/** Resolves to the exit code. */
export async function printAudit(records: RecordTable, options: PrintOptions): Promise<number> {
  const { dataset, output, leastReadShare = 0 } = options;
  const { value: audited, problem } = auditRecords(dataset, records, options);
  if (problem !== undefined) throw new InputError(problem);
  if (!hasUsage(audited.audit) && (output === 'csv' || leastReadShare > 0)) {
    throw new InputError(
      `${output === 'csv' ? '--csv' : '--min-read-share'} needs token counts, and these requests were logged with no usage.`,
    );
  }
  if (output !== 'text') warnOfProblems(audited.audit);
  await write(await WRITERS[output](audited, options));

  const { readShare, input } = audited.audit;
  if (readShare >= leastReadShare) {
    if (leastReadShare === 0 || !mayBeBiased(input, records.length, options.withoutUsage?.length ?? 0)) return 0;
    throw new InputError('--min-read-share cannot pass, because too much of the input was left out or is unclear.');
  }
  warn(
    `${formatPercent(readShare, 2)} of the input was read from the cache, which is below the minimum of ${formatPercent(leastReadShare, 2)}.`,
  );
  return 1;
}
