/** The rows of one log have the same keys, so what depends on the keys alone is worked out once. */
import type { Fields, Path } from '../untrusted-values.ts';

/** Logs that use ids as keys would otherwise fill the memory. */
const MOST_REMEMBERED = 5000;

/** One list of keys, which ends in `key`. */
interface Keys<T> {
  key: string;
  longer: Map<string, Keys<T>>;
  /** The one of `longer` that was last used, which is nearly always the next one needed. */
  latest: Keys<T> | undefined;
  result: T | undefined;
}

/** Remembers what `work` gives for each list of keys. */
export function byKeys<T extends object>(work: (keys: ReadonlySet<string>) => T): (fields: Fields) => T {
  let remembered = 0;
  const endingIn = (key: string): Keys<T> => ({ key, longer: new Map(), latest: undefined, result: undefined });
  let none = endingIn('');
  return (fields) => {
    let keys = none;
    for (const key in fields) {
      let next = keys.latest?.key === key ? keys.latest : keys.longer.get(key);
      if (!next) {
        if (++remembered > MOST_REMEMBERED) {
          [none, remembered] = [endingIn(''), 0];
          return work(new Set(Object.keys(fields)));
        }
        next = endingIn(key);
        keys.longer.set(key, next);
      }
      keys = keys.latest = next;
    }
    keys.result ??= work(new Set(Object.keys(fields)));
    return keys.result;
  };
}

/** The paths that can lead to a value in an object with these keys. */
export const pathsFrom = (keys: ReadonlySet<string>, list: Path[]): Path[] =>
  list.filter((path) => keys.has(path.name) || keys.has(path.keys[0] as string));
