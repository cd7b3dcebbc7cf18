/** `claude -p` ends each turn with the totals of its session, which is all that its plain JSON output has. */
import { promptTokens, writtenTokens } from '../../engine/usage.ts';
import { type Fields, fieldsOf, nameOf } from '../fields.ts';
import { undoSpelling } from '../model-spelling.ts';
import type { Part, UsageRecord } from '../record.ts';
import { setMarked, setModel } from '../terms.ts';
import { usageIn } from './counts.ts';
import { sumOfParts } from './iterations.ts';
import { ANTHROPIC } from './shapes.ts';

function partOf([spelling, sums]: [string, unknown]): Part {
  const { inputTokens, cacheReadInputTokens, cacheCreationInputTokens, outputTokens } = fieldsOf(sums);
  const counts = {
    input_tokens: inputTokens,
    cache_read_input_tokens: cacheReadInputTokens,
    cache_creation_input_tokens: cacheCreationInputTokens,
    output_tokens: outputTokens,
  };
  return { kind: 'message', model: undoSpelling(spelling).id, usage: usageIn(counts, ANTHROPIC) };
}

export function resultRecord(row: Fields, where: Pick<UsageRecord, 'format' | 'file' | 'line'>): UsageRecord {
  const models = Object.entries(fieldsOf(row.modelUsage));
  const parts = models.map(partOf);
  // Only `usage` gives lifetimes, and it covers just this turn of the main thread.
  const turn = usageIn(fieldsOf(row.usage), ANTHROPIC);
  const writer = parts.find(({ usage }) => usage.writes && writtenTokens(usage) === writtenTokens(turn));
  if (writer) writer.usage.writes = turn.writes;

  const usage = sumOfParts(parts);
  const carried = promptTokens(usage) - promptTokens(turn);
  const totals = { promptSize: 0, run: nameOf(row.session_id), carried };
  const record: UsageRecord = { ...where, id: nameOf(row.uuid), usage, totals, agent: true };
  if (parts.length > 1) record.parts = parts;
  if (models[0]) setModel(record, models[0][0]);
  setMarked(record, true);
  return record;
}
