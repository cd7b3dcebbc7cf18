import { type Bill, billAtTariff, sumBills } from '../../core/engine/bill.ts';
import type { Lifetime } from '../../core/engine/dataset.ts';
import { addExtras, type Extras } from '../../core/engine/extras.ts';
import type { Tariff } from '../../core/engine/tariff.ts';
import { type Usage, uncached, writtenTokens } from '../../core/engine/usage.ts';

export interface Tokens {
  /** Fresh input only. */
  input: number;
  cacheRead: number;
  cacheWrite: number;
  output: number;
}

/** The tokens of many requests that share a tariff. */
export class Sum {
  readonly tariff: Tariff;
  #input = 0;
  #read = 0;
  #output = 0;
  #stored = 0;
  #tokenHours = 0;
  #extras: Extras | undefined;
  /** Two lists, because an object with a key for each lifetime is several times slower to add to. */
  readonly #lifetimes: Lifetime[] = [];
  readonly #written: number[] = [];

  constructor(tariff: Tariff) {
    this.tariff = tariff;
  }

  #addWrites(lifetime: Lifetime, tokens: number): void {
    const place = this.#lifetimes.indexOf(lifetime);
    if (place >= 0) this.#written[place] = (this.#written[place] as number) + tokens;
    else {
      this.#lifetimes.push(lifetime);
      this.#written.push(tokens);
    }
  }

  add(usage: Usage): void {
    const { writes } = usage;
    this.#input += usage.input;
    this.#read += usage.read;
    this.#output += usage.output;
    this.#stored += usage.stored ?? 0;
    this.#tokenHours += usage.tokenHours ?? 0;
    if (usage.extras) this.#extras = addExtras(this.#extras, usage.extras);
    for (const lifetime in writes) this.#addWrites(lifetime, writes[lifetime] ?? 0);
  }

  /** With a `lifetime`, all of the other's writes are taken to have that one. */
  addSum(other: Sum, lifetime?: Lifetime): void {
    this.#input += other.#input;
    this.#read += other.#read;
    this.#output += other.#output;
    this.#stored += other.#stored;
    this.#tokenHours += other.#tokenHours;
    this.#extras = addExtras(this.#extras, other.#extras);
    for (let place = 0; place < other.#lifetimes.length; place++)
      this.#addWrites(lifetime ?? (other.#lifetimes[place] as Lifetime), other.#written[place] as number);
  }

  get usage(): Usage {
    const writes: Usage['writes'] = {};
    this.#lifetimes.forEach((lifetime, place) => {
      writes[lifetime] = this.#written[place] as number;
    });
    const [stored, tokenHours, extras] = [this.#stored, this.#tokenHours, this.#extras];
    return { input: this.#input, read: this.#read, writes, output: this.#output, stored, tokenHours, extras };
  }
}

const isInputPriced = ({ lines }: Bill): boolean =>
  lines.every(({ kind, rate }) => rate !== undefined || kind === 'output' || kind === 'tool');

const MANY_TARIFFS = 8;

/** Adds up tokens per tariff, so that a million requests are multiplied by a price only a few times. */
export class Ledger {
  readonly #sums: Sum[] = [];
  /** Made only for a ledger with many tariffs. There is a ledger for each thread, and most have one tariff. */
  #byTariff: Map<Tariff, Sum> | undefined;

  #sumFor(tariff: Tariff): Sum {
    const known = this.#byTariff ? this.#byTariff.get(tariff) : this.#sums.find((sum) => sum.tariff === tariff);
    if (known) return known;
    const sum = new Sum(tariff);
    if (this.#sums.push(sum) === MANY_TARIFFS) this.#byTariff = new Map(this.#sums.map((each) => [each.tariff, each]));
    this.#byTariff?.set(tariff, sum);
    return sum;
  }

  add(tariff: Tariff, usage: Usage): void {
    this.#sumFor(tariff).add(usage);
  }

  /** With a `lifetime`, all of the other's writes are taken to have that one. */
  addLedger(other: Ledger, lifetime?: Lifetime): void {
    for (const sum of other.#sums) this.#sumFor(sum.tariff).addSum(sum, lifetime);
  }

  bill(): Bill {
    return sumBills(this.#sums.map(({ tariff, usage }) => billAtTariff(tariff, usage)));
  }

  /** The same prompts with no cache. Where a price of input is missing, no saving or loss is claimed. */
  uncachedBill(): Bill {
    return sumBills(
      this.#sums.map(({ tariff, usage }) => {
        const [actual, plain] = [billAtTariff(tariff, usage), billAtTariff(tariff, uncached(usage))];
        return isInputPriced(actual) && isInputPriced(plain) ? plain : actual;
      }),
    );
  }

  tokens(): Tokens {
    const tokens = { input: 0, cacheRead: 0, cacheWrite: 0, output: 0 };
    for (const { usage } of this.#sums) {
      tokens.input += usage.input;
      tokens.cacheRead += usage.read;
      tokens.cacheWrite += writtenTokens(usage);
      tokens.output += usage.output;
    }
    return tokens;
  }
}
