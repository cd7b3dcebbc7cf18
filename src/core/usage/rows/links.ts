/** The ids in a row that tie it to other rows. */
import type { Collector } from '../collector.ts';
import { type Facts, given } from '../formats/facts.ts';
import { linksIn, spanIdIn } from '../formats/spans.ts';
import { type Fields, nameOf } from '../untrusted-values.ts';
import { type Place, placeAt } from './place.ts';

export interface Reference {
  field: string;
  id: string;
}

/** Every link is noted, since a span with no usage can stand between two that have it. */
export function withLinks(node: Fields, place: Place, outer: Facts, collector: Collector): Facts {
  let facts = outer;
  const references: Reference[] = [];
  for (const key in node) {
    const { relation } = placeAt(place, key);
    if (!relation) continue;
    const own = relation === 'reference' ? undefined : spanIdIn(node);
    if (own === undefined) {
      // A parent's id still ties rows together where their own ids have a name that we do not know.
      const id = nameOf(node[key]);
      if (id !== undefined) references.push({ field: key, id });
      continue;
    }
    const links = linksIn(node, key, relation, facts, collector.file);
    for (const link of links) collector.links.set(...link);
    facts = { ...facts, span: given(key, own) };
    if (links.length > 0) facts = { ...facts, link: given(key, true) };
  }
  if (references.length === 0) return facts;
  for (const reference of referencesIn(facts)) references.push(reference);
  return { ...facts, references: given('', references) };
}

export const referencesIn = ({ references }: Facts): Reference[] =>
  (references?.value as Reference[] | undefined) ?? [];
