/**
 * Some loggers' names do not say whether the input includes the cache. One row with more cached tokens than input
 * settles that for every row with the same fields and model, wherever it stands in the file.
 */
import { type Column, setValue, valueIn } from '../../columns/column.ts';
import { upsert } from '../../engine/collections.ts';
import { writtenTokens } from '../../engine/usage.ts';
import type { Collector } from '../collector.ts';
import { CACHE_OUTSIDE_INPUT } from '../formats/shapes.ts';
import type { UsageRecord } from '../record.ts';
import { cachedTokens } from '../sums.ts';
import type { StoredRecord } from '../table/stored-record.ts';
import type { Call } from './call.ts';
import { columnsQuestion, unsureText } from './questions.ts';

interface Layout {
  readsAreOutside: boolean;
  writesAreOutside: boolean;
  hasReads: boolean;
  hasWrites: boolean;
  rows: number;
  /** For each row: its record's place, and its input as it was stored and as it was logged. */
  places: Column;
  stored: Column;
  logged: Column;
  first: Call;
  /** The provider's own input includes the cache, and no row contradicts that. */
  isInside: boolean;
}

function restoreInputs({ rows, places, stored, logged }: Layout, { records }: Collector): void {
  for (let row = 0; row < rows; row++) {
    const { table, place, input } = records.get(valueIn(places, row));
    // Otherwise a copy of the row gave the record its usage.
    if (input === valueIn(stored, row)) setValue(table.usage.input, place, valueIn(logged, row));
  }
}

export class UnsureInputs {
  readonly #layouts = new Map<string, Layout>();

  add(call: Call, { model, platform, defaultPlatform, usage }: UsageRecord, { place }: StoredRecord): void {
    const { input, names } = call.tally;
    const layout = upsert(this.#layouts, `${call.path} ${names.input} ${model}`, () => ({
      readsAreOutside: false,
      writesAreOutside: false,
      hasReads: false,
      hasWrites: false,
      rows: 0,
      places: [],
      stored: [],
      logged: [],
      first: call,
      isInside: model !== undefined && !CACHE_OUTSIDE_INPUT.test(`${platform ?? defaultPlatform} ${model}`),
    }));
    layout.readsAreOutside ||= usage.read > input;
    layout.writesAreOutside ||= writtenTokens(usage) > input;
    if (call.shape.readsLikeWrites && cachedTokens(usage) > input)
      layout.readsAreOutside = layout.writesAreOutside = true;
    layout.isInside &&= !!call.tally.followsProvider && cachedTokens(usage) <= input;
    layout.hasReads ||= usage.read > 0;
    layout.hasWrites ||= usage.writes !== undefined;
    setValue(layout.places, layout.rows, place);
    setValue(layout.stored, layout.rows, usage.input);
    setValue(layout.logged, layout.rows++, input);
  }

  /** Corrects the rows that are settled, and asks about the others. */
  settle(collector: Collector): void {
    for (const layout of this.#layouts.values()) {
      const { readsAreOutside, writesAreOutside, hasReads, hasWrites, isInside, first } = layout;
      const isOutside = (!hasReads || readsAreOutside) && (!hasWrites || writesAreOutside);
      if (isOutside) restoreInputs(layout, collector);
      if (isOutside || isInside) continue;
      const { tally, holder: unit, path, line } = first;
      const unclear = [{ name: tally.names.input ?? '', sample: String(tally.input) }];
      collector.reportOnce('unclear', line, unsureText(tally), () => columnsQuestion({ unit, path, tally, unclear }));
    }
  }
}
