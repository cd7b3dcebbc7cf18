/** Reads rows of any format but the agents' own: it makes a record of each request, and reports all that is left. */

import { totalTokens } from '../../engine/usage.ts';
import { type Collector, isEmpty } from '../collector.ts';
import { type Facts, factsIn, NO_FACTS, textIn } from '../formats/facts.ts';
import { isParentKind } from '../formats/spans.ts';
import { NO_USAGE_SENT, Streams } from '../formats/streams.ts';
import { isCostReport, isLastPage, isTokenMetric, lacksItsUsage, outcomeOf } from '../formats/wrappers.ts';
import { COST_REPORT } from '../messages.ts';
import { addTo, noUsage } from '../sums.ts';
import { type Fields, nameOf, numberOf } from '../untrusted-values.ts';
import type { Call } from './call.ts';
import { ConversationSums } from './conversation-sums.ts';
import { figuresInText } from './embedded.ts';
import { lacksOutput, offerFreshInput, offerUnknownNumbers, reportEmptyOutput, reportMissingCounts } from './gaps.ts';
import { type FileSoFar, isLostTokens, reportLeftOver } from './left-overs.ts';
import { LoneCache } from './lone-cache.ts';
import { isCount, mapFacts } from './mapping.ts';
import { MissingUsage } from './missing-usage.ts';
import { rowPlace } from './place.ts';
import { fieldsIn, NO_INPUT, PRINTED, unclearCallText } from './questions.ts';
import { ReasoningApart } from './reasoning-apart.ts';
import { isGatewayCacheHit, recordFrom } from './record-from.ts';
import { RelatedRows } from './related-rows.ts';
import { RunningTotals } from './running-totals.ts';
import { Search, type Sighting } from './search.ts';
import { SumRows } from './sum-rows.ts';
import { UnnamedCache } from './unnamed-cache.ts';
import { UnreadTerms } from './unread-terms.ts';
import { UnsureInputs } from './unsure-inputs.ts';

const GATEWAY_CACHE = 'Requests that the gateway answered from its own cache reached no provider, and were left out.';
const METRICS =
  'It holds OpenTelemetry metrics, whose sums cannot be split into requests. Export events or spans instead.';

/** The first requests show what fields a file has. */
const REQUESTS_SAMPLED = 50;

export class RowReader {
  readonly #collector: Collector;
  readonly #file: FileSoFar;
  readonly #streams: Streams;
  readonly #sumRows: SumRows;
  readonly #related: RelatedRows;
  readonly #running = new RunningTotals();
  readonly #unsure = new UnsureInputs();
  #requests = 0;
  #withoutOutput: Call | undefined;
  readonly #missing: MissingUsage;
  readonly #unnamed: UnnamedCache;
  readonly #lone: LoneCache;
  readonly #reasoning: ReasoningApart;
  readonly #terms: UnreadTerms;

  constructor(collector: Collector, isTable = false) {
    this.#collector = collector;
    this.#file = { collector, total: noUsage(), byConversation: new ConversationSums(collector) };
    this.#streams = new Streams(collector, (call) => this.#record(call));
    this.#related = new RelatedRows(collector);
    this.#missing = new MissingUsage(collector);
    this.#unnamed = new UnnamedCache(collector);
    this.#lone = new LoneCache(collector);
    this.#reasoning = new ReasoningApart(collector);
    this.#terms = new UnreadTerms(collector);
    this.#sumRows = new SumRows(collector, isTable);
  }

  setColumns(columns: FileSoFar['columns']): void {
    this.#file.columns = columns;
  }

  /** `facts` are from outside the row, such as the time in a logger's prefix. */
  read(row: Fields, line: number, facts: Facts = NO_FACTS): void {
    this.#readRow(row, line, facts);
    this.#readFinishedStreams();
  }

  /** A line that is not JSON. True if it has token counts, which are then reported. */
  readText(text: string, line: number): boolean {
    const hasCounts = figuresInText(text, rowPlace()).some((figure) => isLostTokens(figure, this.#file.total));
    if (hasCounts) this.#collector.reportOnce('unread', line, PRINTED);
    return hasCounts;
  }

  /** Text above, between or under the rows of a table. */
  readTitle(text: string, line: number): void {
    this.#terms.addTitle(text, line);
  }

  end(): void {
    const collector = this.#collector;
    this.#streams.end();
    this.#readFinishedStreams();
    this.#streams.endChunks();
    this.#unsure.settle(collector);
    this.#missing.end();
    this.#unnamed.end(this.#file.columns !== undefined);
    this.#lone.end();
    this.#terms.end();
    this.#running.end(collector);
    reportEmptyOutput(this.#file, this.#withoutOutput);
    if (!this.#related.removeRepeats()) this.#sumRows.end();
  }

  #readFinishedStreams(): void {
    const { targets, options } = this.#collector;
    for (const { message, line, facts, wrapper, requestBody, isPartial } of this.#streams.takeFinished()) {
      this.#readRow(message, line, facts, (call) => {
        Object.assign(call, { partialOutput: isPartial, requestBody });
        mapFacts(call, targets.choose([], wrapper), options.keep);
      });
    }
  }

  #readRow(row: Fields, line: number, facts: Facts, amend?: (call: Call) => void): void {
    const collector = this.#collector;
    try {
      const search = new Search(collector, (node, sighting) => this.#watch(node, sighting, row, line), line);
      const { calls, leftOvers, unclear, bodiesAlone, chosen, terms } = search.run(row, facts);
      this.#terms.addRow(row, terms, calls, line);
      const [first, another] = calls;
      if (first && this.#requests < REQUESTS_SAMPLED) collector.addFields(fieldsIn(another ? first.holder : row, ''));
      for (const call of calls) {
        amend?.(call);
        if (!this.#streams.takeChunk(call)) this.#record(call, another ? undefined : row);
      }
      for (const leftOver of leftOvers) reportLeftOver(leftOver, line, this.#file);
      if (!first) this.#readWithoutUsage(row, facts, line, leftOvers.length > 0);
      if (!first) this.#lone.addRow(row, leftOvers, line);
      for (const { path, usage, refusal } of unclear)
        if (refusal || totalTokens(usage) > 0) collector.reportOnce('unclear', line, unclearCallText(path));
      for (const call of bodiesAlone) this.#keepBody(call);
      if (chosen.some(({ target, value }) => isCount(target) && numberOf(value) !== 0))
        collector.report('incomplete', line, NO_INPUT);
    } catch (error) {
      collector.refuse(error, line);
    }
  }

  #readWithoutUsage(row: Fields, outer: Facts, line: number, hasFigures: boolean): void {
    const facts = factsIn(row, outer);
    if (!hasFigures) this.#missing.addRow(row, facts, line, !!this.#file.columns?.input);
    // An agent's log may name its session once, in its first row.
    const session = textIn(facts.conversation) ?? (row.type === 'session' ? nameOf(row.id) : undefined);
    if (session !== undefined) this.#collector.conversation = session;
    offerUnknownNumbers(row, facts, this.#file);
  }

  #watch(node: Fields, { facts, hasUsage, requestBody }: Sighting, wrapper: Fields, line: number): boolean {
    const collector = this.#collector;
    if (this.#streams.takeEvent(node, { facts, hasUsage, requestBody, line, wrapper })) return true;
    this.#missing.addObject(node, facts, line);
    if (hasUsage) return false;
    if (lacksItsUsage(node)) collector.report('incomplete', line, NO_USAGE_SENT);
    const isLast = isLastPage(node);
    if (isLast !== undefined) collector.pages.push({ file: collector.file, line, isLast });
    if (isTokenMetric(node)) collector.ifEmpty = { kind: 'unread', message: METRICS };
    if (isCostReport(node)) collector.ifEmpty = { kind: 'no-usage', message: COST_REPORT };
    return false;
  }

  /** `row` is given where the call is the only one in it. */
  #record(call: Call, row?: Fields): void {
    const collector = this.#collector;
    const { line } = call;
    try {
      if (isGatewayCacheHit(call)) return void collector.reportOnce('note', line, GATEWAY_CACHE);
      if (call.refusal) return void this.#refuse(call);
      if (this.#sumRows.leavesOut(call)) return;
      const record = recordFrom(call, collector);
      if (call.requestBody && !isEmpty(record))
        collector.options.onRequestBody?.(record, call.requestBody, textIn(call.facts.url));
      const nextPlace = collector.records.length;
      const stored = collector.add(record);
      if (!stored) return;
      if (call.note) collector.reportOnce('note', line, call.note);
      if (call.isUnsure && call.shape.summary !== 'echo') this.#unsure.add(call, record, stored);
      this.#missing.addUsage(call.facts);
      if (record.totals?.summary) return;
      addTo(this.#file.total, record.usage);
      this.#sumRows.add(call, stored);
      if (stored.place === nextPlace) {
        this.#related.add(call, record, stored);
        this.#running.add(call, record);
      }
      if (lacksOutput(call, record)) this.#withoutOutput ??= call;
      reportMissingCounts(call, record, this.#file);
      this.#missing.addRequest(call.facts);
      this.#lone.addRequest(call);
      this.#reasoning.add(call, record);
      if (this.#requests++ < REQUESTS_SAMPLED) this.#unnamed.add(call, row ?? call.holder, record);
    } catch (error) {
      collector.refuse(error, line);
    }
  }

  #refuse(call: Call): void {
    this.#collector.refuse(call.refusal, call.line);
    this.#missing.addUsage(call.facts);
    offerFreshInput(call, this.#file);
  }

  #keepBody(call: Call): void {
    const collector = this.#collector;
    const [outcome, url] = [outcomeOf(call.holder), textIn(call.facts.url)];
    // A span that is no call may hold the messages that its calls were sent.
    if (outcome === 'failed' || isParentKind(call.facts) || /count_?tokens/i.test(url ?? '')) return;
    this.#missing.addBody(call.line, outcome === 'answered');
    if (!collector.options.onRequestBody) return;
    const record = recordFrom(call, collector);
    collector.options.onRequestBody(record, call.requestBody ?? {}, url);
    collector.addWithoutUsage(record);
  }
}
