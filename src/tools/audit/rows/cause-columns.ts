import { type Column, setValue, valueIn } from '../../../core/columns/column.ts';
import { newUsageColumns, setUsage, usageAt } from '../../../core/usage/table/usage-columns.ts';
import type { Cause } from '../findings/cause.ts';

const [EXPIRED, IS_LAST_TURN, IN_BREAK, HAS_PAUSE, HAS_UNCHANGED] = [1, 2, 4, 8, 16];

/** The cause of each row that has one, by the row's number. */
export class CauseColumns {
  /** For each row, its place in the other columns. They start at 1, and most rows have none. */
  readonly #place: Column = [];
  #length = 0;
  /** Places in `#kinds`. */
  readonly #kind: Column = [];
  readonly #kinds: (Cause['kind'] | undefined)[] = [undefined];
  readonly #flags: Column = [];
  readonly #tokens: Column = [];
  readonly #pause: Column = [];
  readonly #unchanged: Column = [];
  readonly #usageIfFixed = newUsageColumns();

  kindOf(row: number): Cause['kind'] | undefined {
    return this.#kinds[valueIn(this.#kind, valueIn(this.#place, row))];
  }

  get(row: number): Cause | undefined {
    const place = valueIn(this.#place, row);
    if (place === 0) return undefined;
    const flags = valueIn(this.#flags, place);
    return {
      kind: this.kindOf(row) as Cause['kind'],
      tokens: valueIn(this.#tokens, place),
      usageIfFixed: usageAt(this.#usageIfFixed, place),
      pause: flags & HAS_PAUSE ? valueIn(this.#pause, place) : undefined,
      expired: (flags & EXPIRED) !== 0,
      isLastTurn: (flags & IS_LAST_TURN) !== 0,
      unchanged: flags & HAS_UNCHANGED ? valueIn(this.#unchanged, place) : undefined,
      inBreak: (flags & IN_BREAK) !== 0,
    };
  }

  set(row: number, { kind, tokens, usageIfFixed, pause, expired, isLastTurn, unchanged, inBreak }: Cause): void {
    const place = valueIn(this.#place, row) || ++this.#length;
    setValue(this.#place, row, place);
    if (!this.#kinds.includes(kind)) this.#kinds.push(kind);
    setValue(this.#kind, place, this.#kinds.indexOf(kind));
    const flags =
      (expired ? EXPIRED : 0) |
      (isLastTurn ? IS_LAST_TURN : 0) |
      (inBreak ? IN_BREAK : 0) |
      (pause === undefined ? 0 : HAS_PAUSE) |
      (unchanged === undefined ? 0 : HAS_UNCHANGED);
    setValue(this.#flags, place, flags);
    setValue(this.#tokens, place, tokens);
    setValue(this.#pause, place, pause ?? 0);
    setValue(this.#unchanged, place, unchanged ?? 0);
    setUsage(this.#usageIfFixed, place, usageIfFixed);
  }
}
