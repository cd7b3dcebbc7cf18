/** A whole plan as the planner's form and link: one workload is open in the inputs, and the others wait beside it. */
import type { Field, Fields } from '../../../core/text/fields.ts';
import { writeLink } from '../../../core/text/link.ts';
import { FIELDS } from '../input-fields.ts';
import type { Inputs } from '../inputs.ts';
import { isWithin, LIMITS } from '../limits.ts';
import { decidingInputs, PLANNER_ID } from '../link.ts';
import type { OwnPrices } from '../workload.ts';
import type { PlannedWorkload } from './plan-file.ts';

/** The plan, and then its alternative. `null` holds the place of the workload that is open. */
export type Shelf = { name?: string; workloads: (PlannedWorkload | null)[] }[];

/** What the reader typed for other models and sellers, so that it is still there on coming back. */
export interface KeptTerms {
  prices: Record<string, OwnPrices>;
  /** Percentages. */
  discounts: Record<string, number>;
}

export interface PageInputs extends Inputs {
  /** Undefined while the plan is one workload. */
  others: Shelf | undefined;
  kept: KeptTerms | undefined;
}

export const ONLY_WORKLOAD: Shelf = [{ workloads: [null] }];

/** Whether there is more to add up than one workload's first month. */
export const isBudget = ({ others, months }: PageInputs): boolean => others !== undefined || months > 1;

/** `isSound` may throw on a value of another shape. */
function jsonField<T>(label: string, isSound: (value: T) => boolean): Field<T | undefined> {
  const parse: Field<T>['parse'] = (text) => {
    try {
      const value = JSON.parse(text);
      if (isSound(value)) return { value };
    } catch {}
    return { problem: 'It is damaged or cut short.' };
  };
  return { label, parse, encode: (value) => JSON.stringify(value) };
}

/** Exactly one workload is open. The others are checked by `shelfProblem`, whose code loads with the budget. */
const isShelf = (shelf: Shelf): boolean =>
  shelf.length <= 2 && shelf.flatMap(({ workloads }) => workloads.filter((each) => each === null)).length === 1;

const areTerms = ({ prices, discounts }: KeptTerms): boolean =>
  Object.values(prices).every((own) => Object.values(own).every((price) => isWithin(price, LIMITS.price))) &&
  Object.values(discounts).every((percent) => isWithin(percent / 100, LIMITS.discount));

export const PAGE_FIELDS = {
  ...FIELDS,
  others: jsonField('The other workloads', isShelf),
  kept: jsonField('Your prices for other models', areTerms),
} satisfies Fields<PageInputs>;

/** The end of a link, `#` included. */
export const hashOf = (inputs: Omit<PageInputs, 'all' | 'kept'>): string =>
  writeLink<PageInputs>('', PLANNER_ID, PAGE_FIELDS, decidingInputs(inputs));
