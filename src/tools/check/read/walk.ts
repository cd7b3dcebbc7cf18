/** Walks a request while keeping track of the path. */
import { keyAsWritten } from './json.ts';
import { isObject, type Json, type Located } from './prompt.ts';

/** The input can be parsed, but it is not a request as an API would get it. */
export class ShapeError extends Error {}

export const MOST_BLOCKS = 200_000;
export const TOO_MANY_BLOCKS = 'It has more than 200,000 messages or blocks, which is the limit.';

const dotted = (parent: string, name: string): string => (parent === '' ? name : `${parent}.${name}`);

/** For a key of the caller's own, which may hold any character. */
export function pathTo(parent: string, key: string): string {
  const name = keyAsWritten(key);
  return /^[A-Za-z_$][\w$]{0,79}$/.test(name)
    ? dotted(parent, name)
    : `${parent}[${JSON.stringify(name.slice(0, 80))}]`;
}

export function child({ path, value }: Located, name: string): Located {
  return { path: dotted(path, name), value: isObject(value) ? (value[name] ?? undefined) : undefined };
}

/** Each name of a dotted route, as the wire spells it and as SDKs do. A log asks for the same few routes many times. */
const routes = new Map<string, { snakeCase: string; camelCase: string }[]>();

function addRoute(route: string) {
  const steps = route.split('.').map((snakeCase) => ({
    snakeCase,
    camelCase: snakeCase.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase()),
  }));
  routes.set(route, steps);
  return steps;
}

function follow({ path, value }: Located, route: string): Located | undefined {
  for (const { snakeCase, camelCase } of routes.get(route) ?? addRoute(route)) {
    if (!isObject(value)) return undefined;
    const onWire = value[snakeCase] ?? undefined;
    value = onWire ?? (camelCase === snakeCase ? undefined : value[camelCase]) ?? undefined;
    if (value === undefined) return undefined;
    path = dotted(path, onWire === undefined ? camelCase : snakeCase);
  }
  return { path, value };
}

/** The first of these dotted routes that leads to a value. `null` counts as none. */
export function field(parent: Located, route: string, ...otherRoutes: string[]): Located {
  let found = follow(parent, route);
  for (const other of otherRoutes) found ??= follow(parent, other);
  return found ?? { path: dotted(parent.path, route), value: undefined };
}

export const hasAny = (parent: Located, ...names: string[]): boolean => names.some((name) => follow(parent, name));

/** The members of a list. A lone value, which many fields accept, is a list of one. */
export function items({ path, value }: Located): Located<Json>[] {
  if (value === undefined) return [];
  if (!Array.isArray(value)) return [{ path, value }];
  if (value.length > MOST_BLOCKS) throw new ShapeError(TOO_MANY_BLOCKS);
  return value.map((item, index) => ({ path: `${path}[${index}]`, value: item }));
}

export const textOf = ({ value }: Located): string | undefined => (typeof value === 'string' ? value : undefined);

export const present = (found: Located): Located | undefined => (found.value === undefined ? undefined : found);

/** Stating a default changes nothing, so it reads as no value. `{ "type": "auto" }` counts as `"auto"`. */
export function unlessDefault({ path, value }: Located, ...defaults: (Json | undefined)[]): Located {
  const short = isObject(value) && Object.keys(value).length === 1 ? (value.type ?? value.mode ?? value) : value;
  return { path, value: short === undefined || defaults.includes(short) ? undefined : short };
}
