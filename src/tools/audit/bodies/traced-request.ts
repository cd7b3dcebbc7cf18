/** What playing a log's bodies has shown of each request. It is held in columns, and a request is made on demand. */
import { type Column, setValue, valueIn } from '../../../core/columns/column.ts';
import { List } from '../../../core/columns/list.ts';
import { upsert } from '../../../core/engine/collections.ts';
import type { Dataset, Lifetime } from '../../../core/engine/dataset.ts';
import type { Tariff } from '../../../core/engine/tariff.ts';
import type { Usage } from '../../../core/engine/usage.ts';
import type { Finding } from '../../check/findings/finding.ts';
import { type Call, callOf } from '../../check/request/call.ts';
import type { PricedRow } from '../rows/priced-row.ts';
import type { Fault } from './fault.ts';
import type { LoggedBodies } from './store/logged-bodies.ts';

/** A column whose values are a few objects or names. */
class ColumnOfFew<T> {
  readonly #numbers = new Map<T, number>();
  readonly #values: T[] = [];
  readonly #column: Column = [];

  get(place: number): T | undefined {
    const number = valueIn(this.#column, place);
    return number === 0 ? undefined : this.#values[number - 1];
  }

  set(place: number, value: T | undefined): void {
    const number = value === undefined ? 0 : upsert(this.#numbers, value, () => this.#values.push(value));
    setValue(this.#column, place, number);
  }
}

const REQUEST_COLUMNS = ['tokens', 'read', 'matched', 'growth', 'forkTokens', 'recurring'] as const;
const FAULT_COLUMNS = [
  'readable',
  'relative',
  'block',
  'witness',
  'hasText',
  'lastRepeated',
  'beforeBehind',
  'isBehindInMessages',
  'openers',
  'isInMessages',
  'ownPrefix',
  'oldPrefix',
  'setup',
] as const;

const columnsOf = <Name extends string>(names: readonly Name[]): Record<Name, Column> =>
  Object.fromEntries(names.map((name) => [name, [] as Column])) as Record<Name, Column>;

/** A row with a body, and whether it has logged usage too. */
export interface BodyRow {
  row: PricedRow;
  hasUsage: boolean;
}

export class Trace {
  readonly dataset: Dataset;
  readonly bodies: LoggedBodies;
  readonly rows: List<BodyRow>;
  /** In time order, and numbered from 0. */
  readonly requests: List<TracedRequest>;
  readonly columns = columnsOf([...REQUEST_COLUMNS, ...FAULT_COLUMNS]);
  readonly forks = new ColumnOfFew<string>();
  readonly findings = new ColumnOfFew<Finding>();
  readonly findingsBehind = new ColumnOfFew<Finding>();
  readonly hiddenFindings = new ColumnOfFew<Finding>();
  /** For requests with no logged usage. */
  readonly predicted = { tariffs: new ColumnOfFew<Tariff>(), writes: new Map<Lifetime, Column>() };

  constructor(dataset: Dataset, bodies: LoggedBodies, rows: List<BodyRow>) {
    this.dataset = dataset;
    this.bodies = bodies;
    this.rows = rows;
    this.requests = new List((number) => new TracedRequest(this, number), rows.length);
  }
}

/** A prediction matches when the share of the prompt that it reads is this close to the logged share. */
export const CLOSE_ENOUGH = 0.1;

/** A request whose body was logged. Its token counts are estimates from the text. Compare two by their `number`. */
export class TracedRequest {
  declare readonly trace: Trace;
  declare readonly number: number;
  declare readonly row: PricedRow;
  declare readonly hasUsage: boolean;

  constructor(trace: Trace, number: number) {
    const { row, hasUsage } = trace.rows.get(number);
    this.trace = trace;
    this.number = number;
    this.row = row;
    this.hasUsage = hasUsage;
  }

  get body(): number {
    return this.row.body as number;
  }

  /** It is made again each time, without its text. */
  call(): Call {
    const { row, trace } = this;
    const { model, platform, defaultPlatform } = row.traits;
    const options = { at: row.at, model, platform: platform ?? defaultPlatform };
    return callOf(trace.dataset, trace.bodies.promptOf(this.body), options);
  }

  set(name: (typeof REQUEST_COLUMNS)[number], value: number): void {
    setValue(this.trace.columns[name], this.number, value);
  }

  get tokens(): number {
    return valueIn(this.trace.columns.tokens, this.number);
  }

  /** What it reads if every possible hit happens. */
  get read(): number {
    return valueIn(this.trace.columns.read, this.number);
  }

  /** What it would read if nothing expired. */
  get matched(): number {
    return valueIn(this.trace.columns.matched, this.number);
  }

  /** Whether it holds all of an earlier request, as the next turn of a conversation does. */
  get hasGrown(): boolean {
    return valueIn(this.trace.columns.growth, this.number) > 0;
  }

  /** Whether it adds to that request too, as a retry does not. The column holds the added blocks plus 1. */
  get isNextTurn(): boolean {
    return valueIn(this.trace.columns.growth, this.number) > 1;
  }

  /** How many of its first segments a later request sends again. */
  get recurring(): number {
    return valueIn(this.trace.columns.recurring, this.number);
  }

  /** Where it parts from every earlier request without being a next turn: the last shared block, and the size so far. */
  get fork(): { path: string; tokens: number } | undefined {
    const path = this.trace.forks.get(this.number);
    return path === undefined ? undefined : { path, tokens: valueIn(this.trace.columns.forkTokens, this.number) };
  }

  setFork(path: string | undefined, tokens: number): void {
    this.trace.forks.set(this.number, path);
    this.set('forkTokens', tokens);
  }

  /** That of its fault. */
  get finding(): Finding | undefined {
    return this.trace.findings.get(this.number);
  }

  set finding(finding: Finding | undefined) {
    this.trace.findings.set(this.number, finding);
  }

  /** A fault that would have made it miss, if the cache had not expired first. */
  get hiddenFinding(): Finding | undefined {
    return this.trace.hiddenFindings.get(this.number);
  }

  set hiddenFinding(finding: Finding | undefined) {
    this.trace.hiddenFindings.set(this.number, finding);
  }

  get fault(): Fault | undefined {
    const { finding, number } = this;
    const { columns, findingsBehind } = this.trace;
    return (
      finding && {
        finding,
        behind: findingsBehind.get(number),
        beforeBehind: valueIn(columns.beforeBehind, number),
        isBehindInMessages: valueIn(columns.isBehindInMessages, number) === 1,
        readable: valueIn(columns.readable, number),
        relative: valueIn(columns.relative, number),
        block: valueIn(columns.block, number),
        witness: valueIn(columns.witness, number),
        hasText: valueIn(columns.hasText, number) === 1,
        lastRepeated: valueIn(columns.lastRepeated, number),
        isInMessages: valueIn(columns.isInMessages, number) === 1,
        ownPrefix: valueIn(columns.ownPrefix, number),
        oldPrefix: valueIn(columns.oldPrefix, number),
        setup: valueIn(columns.setup, number),
        openers: valueIn(columns.openers, number),
      }
    );
  }

  setFault(fault: Fault): void {
    const { trace, number } = this;
    this.finding = fault.finding;
    trace.findingsBehind.set(number, fault.behind);
    for (const name of FAULT_COLUMNS) setValue(trace.columns[name], number, Number(fault[name]));
  }

  /** For a request with no logged usage. */
  predict({ writes = {} }: Usage, tariff: Tariff): void {
    const { predicted } = this.trace;
    predicted.tariffs.set(this.number, tariff);
    for (const [lifetime, tokens = 0] of Object.entries(writes)) {
      setValue(
        upsert(predicted.writes, lifetime, () => []),
        this.number,
        tokens,
      );
    }
  }

  /** As logged, or else as predicted. */
  get usage(): Usage {
    if (this.hasUsage) return this.row.usage;
    const { tokens, read, number } = this;
    const writes: Usage['writes'] = {};
    let input = tokens - read;
    for (const [lifetime, column] of this.trace.predicted.writes) {
      const written = valueIn(column, number);
      if (written > 0) writes[lifetime] = written;
      input -= written;
    }
    return { input, read, writes, output: 0 };
  }

  get tariff(): Tariff {
    return this.trace.predicted.tariffs.get(this.number) ?? this.row.tariff;
  }

  /** The size of its prompt, as logged if it is. */
  get prompt(): number {
    return this.hasUsage ? this.row.prompt : this.tokens;
  }

  /** Logged tokens for each estimated one. */
  get scale(): number {
    return this.prompt / this.tokens;
  }

  /** The share of the prompt that should have been read and was not. */
  get shortfall(): number {
    return this.hasUsage ? this.read / this.tokens - this.row.read / this.row.prompt : 0;
  }
}
