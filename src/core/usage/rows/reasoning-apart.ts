/**
 * Reasoning is taken to be inside the output unless a row's numbers show otherwise. If one row does show it, the logger
 * keeps them apart, and that model's other rows are short.
 */
import type { Collector } from '../collector.ts';
import type { UsageRecord } from '../record.ts';
import type { Call } from './call.ts';
import { columnsQuestion, reasoningApartText } from './questions.ts';

export class ReasoningApart {
  readonly #collector: Collector;
  /** By model: the field that some row showed to be outside its output. */
  readonly #outside = new Map<string | undefined, string>();
  /** By model: the field that some row, with no total to go by, was taken to have inside. */
  readonly #assumedInside = new Map<string | undefined, string>();
  #isReported = false;

  constructor(collector: Collector) {
    this.#collector = collector;
  }

  add({ tally, usage, shape, addsUp, holder: unit, path, line }: Call, { model }: UsageRecord): void {
    const name = tally.names.reasoning;
    // A host's own export is documented, and its hosts' counts of one model's reasoning differ.
    if (tally.reasoning === 0 || name === undefined || shape.host || this.#isReported) return;
    const isOutside = usage.output > tally.output;
    if (!isOutside && addsUp) return;
    const [same, opposite] = isOutside ? [this.#outside, this.#assumedInside] : [this.#assumedInside, this.#outside];
    same.set(model, name);
    if (opposite.get(model) !== name) return;
    this.#isReported = true;
    const unclear = [{ name, sample: String(tally.reasoning) }];
    this.#collector.report('unclear', line, reasoningApartText(name), columnsQuestion({ unit, path, tally, unclear }));
  }
}
