import { setFlagsFromString } from 'node:v8';

/** Calls before V8's slowest compiler takes up a function. Its default is 3,000. */
const CALLS_WORTH_COMPILING = 200_000;

/**
 * A large audit warms up a hundred functions at once, and is over before their best code would repay the cores that
 * compiling takes from it. From Node 24 on, a quicker compiler serves them meanwhile. Results are not affected.
 */
export function compileOnlyTheHottest(): void {
  if (Number.parseInt(process.versions.node, 10) < 24) return;
  setFlagsFromString(`--invocation-count-for-turbofan=${CALLS_WORTH_COMPILING}`);
}
