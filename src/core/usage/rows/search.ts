/** Walks one row. It finds usage at any depth, and gives back every figure that the usage does not account for. */
import type { Collector } from '../collector.ts';
import { type Facts, factsIn, factsOfItems, given } from '../formats/facts.ts';
import { bareUsage, type Found, usageHeldBy } from '../formats/locate-usage.ts';
import { BY_NAMES } from '../formats/shapes.ts';
import { listsModels, serverToolCalls, withImpliedFacts, withoutRootCopy } from '../formats/wrappers.ts';
import { MAX_NESTING } from '../limits.ts';
import { Refusal, TOO_DEEP } from '../messages.ts';
import { type Fields, isFields, unpacked } from '../untrusted-values.ts';
import {
  type Figure,
  figureAt,
  isBilled,
  leftOver,
  mayBeCount,
  nameARequest,
  takeByName,
  takeExtras,
} from './accounting.ts';
import { type Call, callFrom, recount } from './call.ts';
import { decoded, embeddedIn, labelledCount, pairsIn, printedFigures, SPEAKS_OF_COUNTS } from './embedded.ts';
import type { LeftOver } from './left-overs.ts';
import { withLinks } from './links.ts';
import { type Chosen, isCount, mapCounts, mapFacts, mapsInput } from './mapping.ts';
import { type Place, placeAt, placeOfItems, rowPlace } from './place.ts';
import { isBlock, isMessage, isPageAsset, isRequestBody, mayBeRequestName } from './prompts.ts';
import { settleRepeats } from './repeats.ts';
import type { StatedTerm } from './unread-terms.ts';

export interface RowContents {
  calls: Call[];
  leftOvers: LeftOver[];
  /** Usage that may be another request, or a sum or copy of those that count. */
  unclear: Call[];
  /** Requests that have a body and no usage. */
  bodiesAlone: Call[];
  /** Values of the user's names that belong to no usage. */
  chosen: Chosen[];
  terms: StatedTerm[];
}

export interface Sighting {
  facts: Facts;
  hasUsage: boolean;
  requestBody: Fields | undefined;
}

/** Sees each object first. It returns true for an event that it keeps, to read later with the rest of its stream. */
export type Watcher = (node: Fields, sighting: Sighting) => boolean;

/** A row or an item of a list, which is taken to describe one request. */
interface Unit {
  outer?: Unit;
  requestBody?: Fields;
  hasStream?: boolean;
}

/** Where the walk stands. */
interface Position {
  place: Place;
  facts: Facts;
  depth: number;
  unit: Unit;
  startsUnit: boolean;
  /** The nearest usage around it that a format has read. */
  enclosing: Call | undefined;
  /** It is inside that usage's counts. */
  isRead: boolean;
}

/** A longer list of numbers is a vector or a list of token ids. */
const LONGEST_LIST_OF_COUNTS = 16;

const bodyAround = (unit: Unit | undefined): Fields | undefined => unit && (unit.requestBody ?? bodyAround(unit.outer));

function usageAt(node: Fields, facts: Facts, { place: { within }, startsUnit }: Position): Found | undefined {
  if (within === 'setting') return undefined;
  return (
    usageHeldBy(node, facts) ?? (within === 'sum' || within === 'size' ? undefined : bareUsage(node, facts, startsUnit))
  );
}

/** Calls, figures and chosen values pile up as the walk goes in. Each object settles its own as the walk comes out. */
export class Search {
  readonly #collector: Collector;
  readonly #watch: Watcher;
  readonly #line: number;
  readonly #figures: Figure[] = [];
  readonly #contents: RowContents = { calls: [], leftOvers: [], unclear: [], bodiesAlone: [], chosen: [], terms: [] };

  constructor(collector: Collector, watch: Watcher, line: number) {
    this.#collector = collector;
    this.#watch = watch;
    this.#line = line;
  }

  run(row: Fields, facts: Facts): RowContents {
    const place = rowPlace();
    this.#object(row, { place, facts, depth: 0, unit: {}, startsUnit: true, enclosing: undefined, isRead: false });
    if (this.#figures.length > 0) this.#leaveOver(0, row, place, undefined, factsIn(row, facts));
    return this.#contents;
  }

  #value(value: unknown, at: Position): void {
    if (at.depth > MAX_NESTING) throw new Refusal('limit', TOO_DEEP);
    if (Array.isArray(value)) this.#list(value, at);
    else if (isFields(value)) this.#object(value, at);
    else if (typeof value === 'string' && this.#mayHoldCounts(value)) this.#text(value, at);
  }

  #mayHoldCounts(text: string): boolean {
    const mayHaveUsersNames = this.#collector.targets.all.length > 0 && text.startsWith('{');
    return mayHaveUsersNames || SPEAKS_OF_COUNTS.test(text) || text.includes('"message_');
  }

  #text(text: string, at: Position): void {
    const { values, rest, isEventStream } = embeddedIn(text);
    if (isEventStream) this.#collector.eventStream = true;
    if (values.length > 0) this.#value(values.length > 1 ? values : values[0], { ...at, depth: at.depth + 1 });
    for (const line of rest) for (const figure of printedFigures(line, at.place)) this.#figures.push(figure);
  }

  #list(list: unknown[], at: Position): void {
    const pairs = pairsIn(list);
    if (pairs) return void this.#object(pairs, at);
    const { calls } = this.#contents;
    const firstCall = calls.length;
    const [place, facts] = [placeOfItems(at.place), factsOfItems(at.facts)];
    const inner = {
      ...at,
      place,
      facts,
      depth: at.depth + 1,
      startsUnit: !place.inUsage,
      isRead: at.isRead && place.inUsage,
    };
    const strays: [Fields, Figure[]][] = [];
    for (const item of list) {
      if (isFields(item) && isBlock(item)) continue;
      const firstFigure = this.#figures.length;
      const figure = list.length <= LONGEST_LIST_OF_COUNTS ? figureAt(at.place, item) : undefined;
      if (figure) this.#figures.push(figure);
      else this.#value(item, inner);
      if (this.#figures.length > firstFigure)
        strays.push([isFields(item) ? item : {}, this.#figures.splice(firstFigure)]);
    }
    // LangChain repeats the usage of one request on each of its answers.
    if (place.key === 'generations' && isFields(list[0]) && 'message' in list[0]) calls.splice(firstCall + 1);
    for (const call of calls.slice(firstCall)) call.inList = true;
    for (const [item, figures] of strays) {
      const firstFigure = this.#figures.length;
      for (const figure of figures) this.#figures.push({ ...figure, isPlain: figure.isPlain && list.length === 1 });
      // Beside other requests, an item without usage is a request too, and not a detail of them.
      if (calls.length > firstCall) this.#leaveOver(firstFigure, item, place, undefined, factsIn(item, facts));
    }
  }

  #object(written: Fields, at: Position): void {
    const { place, startsUnit } = at;
    const unit: Unit = startsUnit ? { outer: at.unit } : at.unit;
    if (isRequestBody(written, place.key)) {
      unit.requestBody = written;
      if (at.depth > 0) return;
    }
    if (isPageAsset(written)) return;
    const node = withoutRootCopy(decoded(written));
    const isRead = at.isRead || written === at.enclosing?.source;
    const facts = withLinks(node, place, withImpliedFacts(node, place.key, at.facts), this.#collector);
    const found = isRead ? undefined : usageAt(node, facts, at);
    if (this.#watch(node, { facts, hasUsage: !!found, requestBody: bodyAround(unit) })) {
      for (let each: Unit | undefined = unit; each; each = each.outer) each.hasStream = true;
      return;
    }

    const contents = this.#contents;
    const [firstFigure, firstChosen] = [this.#figures.length, contents.chosen.length];
    const own = found && this.#callOf(found, place);
    const groups = this.#members(node, { ...at, facts, unit, enclosing: own ?? at.enclosing, isRead });
    const { calls, unclear } = settleRepeats(own, groups);
    for (const call of unclear) contents.unclear.push(call);

    const { targets } = this.#collector;
    const chosen =
      startsUnit && targets.all.length > 0 ? targets.choose(contents.chosen.splice(firstChosen), node) : [];
    const byNames = (): Call => this.#callOf({ counts: node, shape: BY_NAMES, holder: node, facts }, place);
    const mayBeRequest = calls.length === 0 && !isRead && (startsUnit || !place.within);
    if (mayBeRequest && (mapsInput(chosen) || nameARequest(this.#figures.slice(firstFigure)))) calls.push(byNames());

    const { requestBody, hasStream }: Unit = startsUnit ? unit : {};
    const [call] = calls;
    if (call) {
      this.#account(calls, node, chosen, firstFigure);
      if (calls.length === 1) call.requestBody ??= requestBody;
      if (startsUnit) this.#leaveOver(firstFigure, node, place, call, facts);
      for (const each of calls) contents.calls.push(each);
    } else if (requestBody && !hasStream) {
      const alone = { ...byNames(), requestBody };
      mapFacts(alone, chosen, this.#collector.options.keep);
      contents.bodiesAlone.push(alone);
    } else contents.chosen.push(...chosen);
  }

  #callOf(found: Found, { name }: Place): Call {
    return callFrom(found, name, this.#line, this.#collector.options);
  }

  /** Gives the calls found in each member. */
  #members(node: Fields, at: Position): Call[][] {
    const { calls } = this.#contents;
    const hasTargets = this.#collector.targets.all.length > 0;
    const inMessage = isMessage(node);
    const byModel = !at.startsUnit && listsModels(at.place.key);
    const isCounts = node === at.enclosing?.counts || node === at.enclosing?.source;
    // A mapping may replace any count, and then the field that it came from is unexplained.
    const tally = isCounts && !hasTargets ? at.enclosing?.tally : undefined;
    const labelled = labelledCount(node, at.place);
    if (labelled) this.#figures.push(labelled);

    const groups: Call[][] = [];
    for (const key in node) {
      const value = node[key];
      if (value === null || value === undefined || (tally && isBilled(key, tally))) continue;
      const place = placeAt(at.place, key);
      if (hasTargets && this.#isExplainedByUser(place, value)) continue;
      const term = place.termIn?.(value);
      if (term) this.#contents.terms.push({ term, place, value, facts: at.facts });
      const figure = figureAt(place, value);
      if (figure) this.#figures.push(figure);
      if (figure || typeof value === 'number' || typeof value === 'boolean') continue;
      // These steps were read with the counts.
      if (key === 'iterations' && (at.isRead || isCounts)) continue;
      if (place.promptSign?.(value, inMessage)) {
        const body = this.#collector.options.onRequestBody && mayBeRequestName(key) ? unpacked(value) : undefined;
        if (isFields(body) && isRequestBody(body, key)) at.unit.requestBody = body;
        continue;
      }
      if (typeof value === 'string' && !this.#mayHoldCounts(value)) continue;
      const [firstCall, firstFigure] = [calls.length, this.#figures.length];
      const facts = byModel ? { ...at.facts, model: given(at.place.key, key), outerModel: undefined } : at.facts;
      this.#value(value, { ...at, place, facts, depth: at.depth + 1, startsUnit: byModel });
      if (!place.isPlain && this.#figures.length > firstFigure)
        for (const inner of this.#figures.slice(firstFigure)) inner.isPlain = false;
      if (calls.length > firstCall) groups.push(calls.splice(firstCall));
    }
    if (!byModel || groups.length === 0) return groups;
    return [groups.flat().map((call) => Object.assign(call, { inList: true, isSum: true }))];
  }

  /** A field that is mapped or ignored is no figure to account for. */
  #isExplainedByUser(place: Place, value: unknown): boolean {
    const targets = this.#collector.targets.at(place);
    const isValue = typeof value !== 'object';
    if (isValue) for (const target of targets) this.#contents.chosen.push({ target, value, field: place.name });
    return targets.some(({ use }) => use === 'ignore' || (isValue && use !== 'keep'));
  }

  #account(calls: Call[], node: Fields, chosen: Chosen[], firstFigure: number): void {
    const { options } = this.#collector;
    const figures = this.#figures.splice(firstFigure);
    const [call, another] = calls as [Call, Call?];
    if (chosen.length > 0) for (const each of calls) mapFacts(each, chosen, options.keep);
    if (another) {
      if (chosen.some(({ target }) => isCount(target))) this.#contents.unclear.push(call);
      // A cost beside several calls is that of them all.
      for (const each of calls) if (each.facts.cost?.layer === node) each.facts = { ...each.facts, cost: undefined };
    } else {
      if (chosen.length > 0) recount(call, options, (tally) => mapCounts(tally, chosen));
      if (figures.length > 0) takeByName(call, figures, options);
      takeExtras(call, figures);
      const tools = serverToolCalls(node);
      if (tools) call.extras = { ...tools, ...call.extras };
    }
    if (figures.length > 0)
      for (const figure of leftOver(figures.filter(mayBeCount), calls)) this.#figures.push(figure);
  }

  #leaveOver(firstFigure: number, unit: Fields, { name }: Place, call: Call | undefined, facts: Facts): void {
    if (this.#figures.length > firstFigure)
      this.#contents.leftOvers.push({ figures: this.#figures.splice(firstFigure), unit, path: name, call, facts });
  }
}
