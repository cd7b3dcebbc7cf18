/** What a set of rows has in common, for choosing and filling in a sentence. */
import { listOf } from '../../../core/text/format.ts';
import type { PricedRow, Rows } from '../rows/priced-row.ts';

const POLL_SIZE = 1000;

/** It only chooses between wordings, so a long list is sampled evenly and not read in full. */
export function mostly(rows: Rows, test: (row: PricedRow) => unknown): boolean {
  let lead = 0;
  for (let place = 0; place < rows.length; place += Math.max(1, rows.length / POLL_SIZE)) {
    lead += test(rows.get(Math.floor(place))) ? 1 : -1;
  }
  return lead > 0;
}

export const fromAgent = (rows: Rows): boolean => mostly(rows, ({ traits }) => traits.agent);

export const fromClaudeCode = (rows: Rows): boolean => mostly(rows, ({ traits }) => traits.agent === 'claude-code');

/** `5 minutes or 1 hour`, with no more than three named. */
export function valuesOf<T>(rows: Rows, pick: (row: PricedRow) => T, name: (value: T) => string, joint = 'or'): string {
  const values = [...new Set(rows.map(pick))];
  return listOf([...values.slice(0, 3).map(name), ...(values.length > 3 ? ['others'] : [])], joint);
}

export const modelsOf = (rows: Rows): string => valuesOf(rows, ({ model }) => model?.name, String, 'and');
