import { parseArgs } from 'node:util';
import { sumOf } from '../../../core/engine/collections.ts';
import { listOf } from '../../../core/text/format.ts';
import { mergeReadings } from '../../../core/usage/merge.ts';
import type { MergedReading, ReadOptions } from '../../../core/usage/record.ts';
import { withoutIds } from '../../../core/usage/table/record-table.ts';
import { type Command, datasetFlag, InputError, timeFlag } from '../../command-line/command.ts';
import { plainText } from '../../command-line/terminal.ts';
import type { KeptBodies } from '../bodies/store/kept.ts';
import { type Input, inputOf } from '../completeness.ts';
import { readOptionsOf } from '../settings.ts';
import { AGENT_NAMES, findAgentLogs } from './agent-logs.ts';
import { listFiles } from './files.ts';
import { HELP, leastReadShareOf, OPTIONS, type Output, outputOf, settingsOf } from './flags.ts';
import { modelFlag, platformFlag } from './model-flag.ts';
import { readFiles } from './pool.ts';
import { progressOn } from './progress.ts';

/** Says which logs it found. Only the text report has room for that on standard output. */
function agentLogPaths(output: Output): string[] {
  const agents = findAgentLogs();
  if (agents.length === 0) {
    throw new InputError(
      `No logs of ${listOf(AGENT_NAMES, 'or')} were found. Give a file, a folder, or - for standard input.`,
    );
  }
  const lines = agents.flatMap(({ name, places, exportCommand }) => [
    plainText(`Reading the logs of ${name}: ${places.join(', ')}`),
    ...(exportCommand ? [`Export its database, and audit that file: ${exportCommand} > usage.json`] : []),
  ]);
  if (output === 'text') console.log(`${lines.join('\n')}\n`);
  else console.error(lines.join('\n'));
  return agents.flatMap(({ paths }) => paths);
}

async function readPaths(
  paths: string[],
  options: ReadOptions,
): Promise<Pick<MergedReading, 'records' | 'withoutUsage'> & { input: Input; keptBodies: KeptBodies[] }> {
  const { files, unread, skipped } = listFiles(paths);
  const progress = progressOn(process.stderr, sumOf(files, ({ size = Number.NaN }) => size) || undefined);
  const { readings, keptBodies } = await readFiles(files, options, progress.show).finally(progress.clear);
  const reading = mergeReadings([...unread, ...readings], { emptiesReadings: true });
  const foundInFolders = new Set(files.filter(({ named }) => !named).map(({ path }) => path));
  return {
    records: withoutIds(reading.records),
    withoutUsage: reading.withoutUsage,
    keptBodies,
    input: inputOf(reading, skipped, foundInFolders),
  };
}

export const run: Command = async (args) => {
  const { values: flags, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  if (flags.help) {
    console.log(HELP);
    return 0;
  }
  const output = outputOf(flags);
  const settings = settingsOf(flags);
  const leastReadShare = leastReadShareOf(flags);
  const now = timeFlag(flags.date);
  const dataset = await datasetFlag(flags.data);
  if (settings.platform !== undefined) platformFlag(settings.platform, dataset);
  const compare = (flags.compare ?? []).map((typed) => modelFlag('compare', typed, dataset, now));

  const paths = positionals.length > 0 ? positionals : agentLogPaths(output);
  // The audit's own code loads while workers are already reading.
  const [{ records, ...read }, { printAudit }] = await Promise.all([
    readPaths(paths, readOptionsOf(settings, dataset)),
    import('./print.ts'),
  ]);
  return printAudit(records, {
    dataset,
    ...settings,
    ...read,
    now,
    compare,
    output,
    promptText: flags['with-prompt-text'],
    leastReadShare,
  });
};
