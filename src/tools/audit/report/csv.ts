/** The audited requests as CSV. */
import { exactDollars } from '../../../core/engine/money.ts';
import { toCsv } from '../../../core/text/csv.ts';
import type { Audited } from '../audit.ts';
import { lostBy } from '../findings/findings.ts';
import { groupKeyFor } from '../groups.ts';
import { billRow } from '../price.ts';
import type { PricedRow } from '../rows/priced-row.ts';

const ROWS_AT_ONCE = 5000;

const COLUMNS: Record<string, (row: PricedRow) => string | number | undefined> = {
  time: ({ loggedAt: at }) => (at === undefined ? undefined : new Date(at).toISOString()),
  model: ({ modelId }) => modelId,
  conversation: ({ conversation }) => conversation,
  sub_agent: ({ thread }) => thread,
  requests: ({ requests }) => requests,
  fresh_input: ({ input }) => input,
  read: ({ read }) => read,
  write: ({ written }) => written,
  output: ({ output }) => output,
  usd: (row) => {
    const { total, complete } = billRow(row);
    return complete ? exactDollars(total) : 'unpriced';
  },
  long_context: ({ tariff }) => (tariff.tier ? 'yes' : 'no'),
  finding: ({ causeKind }) => causeKind,
  finding_usd: (row) => row.causeKind && exactDollars(lostBy(row.causeKind, row)),
  file: ({ traits }) => traits.file,
  line: ({ line }) => line,
};

/** In pieces, because a million rows are too long for one string. Text goes through `shown`. */
export function* requestsCsv(
  { examination: { rows }, audit: { groups } }: Audited,
  shown = (text: string): string => text,
): Generator<string> {
  const columns = groups ? { ...COLUMNS, group: groupKeyFor(groups.field) } : COLUMNS;
  yield toCsv([Object.keys(columns)]);
  const cells = Object.values(columns);
  const cellOf = (value: string | number = ''): string | number => (typeof value === 'string' ? shown(value) : value);
  for (let start = 0; start < rows.length; start += ROWS_AT_ONCE) {
    yield toCsv(Array.from(rows.slice(start, start + ROWS_AT_ONCE), (row) => cells.map((cell) => cellOf(cell(row)))));
  }
}
