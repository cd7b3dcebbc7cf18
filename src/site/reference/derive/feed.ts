/** The list of changes as an Atom feed (RFC 4287). */

import { type Time, timeOf } from '../../../core/engine/time.ts';
import { listOf } from '../../../core/text/format.ts';
import { escapeMarkup } from '../../kit/escape-markup.ts';
import { type Change, type ChangeGroup, formatWhen, isAnnounced } from './changes.ts';
import { GRADE_NAMES } from './evidence.ts';
import { platformName } from './platforms.ts';

/** Ids leave out the site's address, so that moving the site does not bring every entry back as unread. */
const FEED_ID = 'urn:cachemath:changes';

const stamp = (time: Time): string => new Date(time).toISOString().replace('.000', '');

/** Feed readers hide or pin what is dated in the future, so an announcement is dated by its evidence. */
function updatedAt(entry: ChangeGroup, at: Time): Time {
  if (!isAnnounced(entry, at)) return timeOf(entry.on);
  const checked = entry.changes.flatMap(({ evidence }) =>
    evidence.checked === 'unknown' ? [] : timeOf(evidence.checked),
  );
  return checked.length > 0 ? Math.min(at, Math.max(...checked)) : at;
}

function titleOf(entry: ChangeGroup, at: Time): string {
  const names = entry.changes.flatMap(({ subject }) => subject?.name ?? []);
  const which = names.length > 3 ? `${names.length} models` : listOf(names);
  return [
    `${entry.provider.name}: ${entry.title.toLowerCase()}`,
    which && ` (${which})`,
    entry.platform && ` on ${platformName(entry.platform)} only`,
    `, ${isAnnounced(entry, at) ? 'announced for ' : ''}${formatWhen(entry)}`,
  ].join('');
}

function paragraphOf({ subject, text, evidence, provider }: Change): string {
  const source = `Source: ${provider.sources[evidence.source]?.title}. Grade: ${GRADE_NAMES[evidence.grade]}.`;
  const words = [subject && `${subject.name}.`, text.replaceAll('`', ''), source].filter(Boolean).join(' ');
  return `<p>${escapeMarkup(words)}</p>`;
}

/** `root` is the site's address, with its sub-path and a closing slash. */
export function atomFeed(entries: ChangeGroup[], root: string, at: Time): string {
  const dated = entries
    .map((entry) => ({ entry, updated: updatedAt(entry, at) }))
    .sort((a, b) => b.updated - a.updated);
  const items = dated.map(
    ({ entry, updated }) => `  <entry>
    <id>${FEED_ID}:${entry.id}</id>
    <title>${escapeMarkup(titleOf(entry, at))}</title>
    <link href="${escapeMarkup(`${root}changes/#${entry.id}`)}"/>
    <updated>${stamp(updated)}</updated>
    <category term="${entry.kind}"/>
    <category term="${escapeMarkup(entry.provider.id)}"/>
    <content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml">${entry.changes.map(paragraphOf).join('')}</div></content>
  </entry>`,
  );
  return `<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="en-GB">
  <id>${FEED_ID}</id>
  <title>Cache Math: price and rule changes</title>
  <subtitle>Prices are US dollars per million tokens.</subtitle>
  <author><name>Cache Math</name></author>
  <link rel="self" type="application/atom+xml" href="${escapeMarkup(`${root}changes.xml`)}"/>
  <link href="${escapeMarkup(`${root}changes/`)}"/>
  <updated>${stamp(dated[0]?.updated ?? at)}</updated>
${items.join('\n')}
</feed>
`;
}
