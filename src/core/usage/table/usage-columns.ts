/** The token counts of many requests. */
import { type Column, setValue, valueIn } from '../../columns/column.ts';
import type { Lifetime } from '../../engine/dataset.ts';
import type { Extra } from '../../engine/extras.ts';
import { type Usage, writtenTokens } from '../../engine/usage.ts';

/** Which lifetimes and extras a usage has. A log has few such layouts. */
export interface Layout {
  lifetimes: Lifetime[];
  extras: Extra[] | undefined;
}

export interface UsageColumns {
  input: Column;
  read: Column;
  written: Column;
  output: Column;
  layout: Column;
  /** The writes of each lifetime but the first, and then the extras. */
  more: Column[];
  layouts: (Layout & { key: string })[];
}

export const newUsageColumns = (): UsageColumns => ({
  input: [],
  read: [],
  written: [],
  output: [],
  layout: [],
  more: [],
  layouts: [{ key: '', lifetimes: [], extras: undefined }],
});

export const layoutOf = ({ writes = {}, extras }: Usage): Layout => ({
  lifetimes: Object.keys(writes),
  extras: extras && (Object.keys(extras) as Extra[]),
});

export const layoutAt = ({ layouts, layout }: UsageColumns, place: number): Layout =>
  layouts[valueIn(layout, place)] as Layout;

function setMore({ more }: UsageColumns, index: number, place: number, value = 0): void {
  if (index === more.length) more.push([]);
  setValue(more[index] as Column, place, value);
}

/** No response shows what a stored cache cost, so `stored` and `tokenHours` have no column. */
export function setUsage(columns: UsageColumns, place: number, usage: Usage): void {
  const { writes, extras } = usage;
  setValue(columns.input, place, usage.input);
  setValue(columns.read, place, usage.read);
  setValue(columns.written, place, writtenTokens(usage));
  setValue(columns.output, place, usage.output);
  let key = '';
  let more = 0;
  for (const lifetime in writes) {
    if (key !== '') setMore(columns, more++, place, writes[lifetime]);
    key = key === '' ? lifetime : `${key} ${lifetime}`;
  }
  for (const extra in extras) {
    setMore(columns, more++, place, extras[extra as Extra]);
    key += `+${extra}`;
  }
  const known = columns.layouts.findIndex((layout) => layout.key === key);
  setValue(columns.layout, place, known < 0 ? columns.layouts.push({ key, ...layoutOf(usage) }) - 1 : known);
}

export function usageAt(columns: UsageColumns, place: number): Usage {
  const { lifetimes, extras } = layoutAt(columns, place);
  const usage: Usage = {
    input: valueIn(columns.input, place),
    read: valueIn(columns.read, place),
    writes: undefined,
    output: valueIn(columns.output, place),
    extras: undefined,
  };
  let more = 0;
  if (lifetimes[0] !== undefined) {
    const first = lifetimes[0];
    const writes: Usage['writes'] = {};
    writes[first] = valueIn(columns.written, place);
    for (let index = 1; index < lifetimes.length; index++) {
      const tokens = valueIn(columns.more[more++] as Column, place);
      writes[lifetimes[index] as Lifetime] = tokens;
      writes[first] -= tokens;
    }
    usage.writes = writes;
  }
  if (extras) {
    usage.extras = {};
    for (const extra of extras) usage.extras[extra] = valueIn(columns.more[more++] as Column, place);
  }
  return usage;
}
