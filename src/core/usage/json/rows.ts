/** Hands each JSON value to the reader of its format. One file may mix several. */
import { upsert } from '../../engine/collections.ts';
import type { Collector } from '../collector.ts';
import { ClaudeCodeReader } from '../formats/claude-code.ts';
import { CodexReader } from '../formats/codex.ts';
import { CopilotReader } from '../formats/copilot.ts';
import { given, NO_FACTS } from '../formats/facts.ts';
import { SPEAKS_OF_COUNTS, timeInPrefix } from '../rows/embedded.ts';
import { RowReader } from '../rows/reader.ts';
import type { Fields } from '../untrusted-values.ts';
import { ContainerLines } from './container-lines.ts';
import { Picker } from './pick.ts';
import type { Wanted } from './wanted.ts';

interface AgentReader {
  /** Left out where rows are always parsed whole. */
  wanted?: Wanted;
  accepts(row: Fields): boolean;
  needsWholeRow?(picked: Fields): boolean;
  read(row: Fields, line: number): void;
  end(): void;
}

/** An agent's log may open with a few rows that any program could have written. */
const MOST_OPENING_ROWS = 30;

const pickers = new Map<Wanted, Picker>();

export class Rows {
  /** Set while the rows may be an agent's, of which little is needed. */
  picker: Picker | undefined;
  /** The first guess is the format whose files come in thousands. */
  #current: AgentReader;
  #guessed = true;
  #foreignRows = 0;
  readonly #collector: Collector;
  readonly #agents: AgentReader[];
  readonly #containerLines = new ContainerLines((row, line) => this.#otherRows().read(row, line));
  #others: RowReader | undefined;

  constructor(collector: Collector) {
    this.#collector = collector;
    this.#current = new ClaudeCodeReader(collector);
    this.#pickFor(this.#current);
    this.#agents = [this.#current, new CodexReader(collector), new CopilotReader(collector)];
  }

  /** Whether rows of an agent's own log have been read. */
  get isAgentLog(): boolean {
    return !this.#guessed;
  }

  /** False when the row has to be read whole after all. */
  readPicked(row: Fields, line: number): boolean {
    const agent = this.#current;
    if (!agent.accepts(row) || agent.needsWholeRow?.(row)) return false;
    this.#readWith(agent, row, line);
    return true;
  }

  /** `prefix` is what a logger wrote before the row. */
  read(row: Fields, line: number, prefix?: string): void {
    const agent = this.#agents.find((reader) => reader.accepts(row));
    if (agent) {
      this.#pickFor(agent);
      this.#readWith(agent, row, line);
    } else {
      if (this.#guessed && ++this.#foreignRows > MOST_OPENING_ROWS) this.picker = undefined;
      if (this.#containerLines.take(row, line)) return;
      if (prefix === undefined) return void this.#otherRows().read(row, line);
      const loggedAt = timeInPrefix(prefix);
      const whole = SPEAKS_OF_COUNTS.test(prefix) ? { line: prefix, ...row } : row;
      const facts = loggedAt ? { ...NO_FACTS, start: given('The time of this line', loggedAt) } : NO_FACTS;
      this.#otherRows().read(whole, line, facts);
    }
  }

  /** A line that is not JSON. True if it has token counts, which are then reported. */
  readText(text: string, line: number): boolean {
    return this.#otherRows().readText(text, line);
  }

  end(): void {
    for (const agent of this.#agents) agent.end();
    this.#containerLines.end();
    this.#others?.end();
  }

  #otherRows(): RowReader {
    this.#others ??= new RowReader(this.#collector);
    return this.#others;
  }

  /** A field to keep may be anywhere in a row, so then nothing is skipped. */
  #pickFor(agent: AgentReader): void {
    const wanted = this.#collector.options.keep?.length ? undefined : agent.wanted;
    this.#current = agent;
    this.picker = wanted && upsert(pickers, wanted, () => new Picker(wanted));
  }

  #readWith(agent: AgentReader, row: Fields, line: number): void {
    this.#guessed = false;
    try {
      agent.read(row, line);
    } catch (error) {
      this.#collector.refuse(error, line);
    }
  }
}
