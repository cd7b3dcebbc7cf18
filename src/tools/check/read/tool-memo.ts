/** A log sends the same tools again and again, and comparing two definitions is far quicker than hashing one. */
import { contentsOf } from './digest.ts';
import { isSameJson } from './json.ts';
import { type Contents, isObject, type Json } from './prompt.ts';

const MOST_TOOLS = 2000;
const byName = new Map<Json | undefined, { tool: Json; contents: Contents }>();

function nameOf(tool: Json): Json | undefined {
  if (!isObject(tool)) return undefined;
  const holder = tool.function ?? tool.toolSpec;
  return (isObject(holder) ? holder : tool).name;
}

/** The result is shared, and must not be changed. */
export function contentsOfTool(tool: Json): Contents {
  const name = nameOf(tool);
  const known = byName.get(name);
  if (known && isSameJson(tool, known.tool)) return known.contents;
  const contents = contentsOf(tool);
  if (byName.size >= MOST_TOOLS) byName.clear();
  // The first definition stays, so that one which changes every time is not copied every time.
  if (!known) byName.set(name, structuredClone({ tool, contents }));
  return contents;
}
