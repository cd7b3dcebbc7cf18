/** Ranks pages from Pagefind's index. `SearchHints.astro` puts into the index what this asks of it. */
import { asksQuestion, namesTitle, parseQuery, type Query, setUpWords } from './query.ts';

export type PageKind = 'set-up' | 'misses' | 'faq' | 'model' | 'retired-model' | 'other';

export interface FoundPage {
  url: string;
  meta: { title: string; description?: string };
  /** HTML: the page's text, escaped, with the matches in `<mark>`. */
  excerpt: string;
  sub_results: { url: string; title: string; excerpt: string; locations: number[] }[];
}

export interface Match {
  id: string;
  score: number;
  data(): Promise<FoundPage>;
}

interface Pagefind {
  options(options: object): Promise<void>;
  search(words: string, options?: { filters: { kind: PageKind } }): Promise<{ results: Match[] }>;
}

/** Models have most of the site's pages, all with the same words. This keeps them from burying the guide. */
const WEIGHTS: [PageKind, number][] = [
  ['model', 0.6],
  ['retired-model', 0.4],
];

let loading: Promise<Pagefind> | undefined;
let failures = 0;

async function load(): Promise<Pagefind> {
  const root = import.meta.env.BASE_URL;
  // A browser remembers a failed import, so another try needs another address.
  const pagefind: Pagefind = await import(/* @vite-ignore */ `${root}pagefind/pagefind.js?try=${failures}`);
  await pagefind.options({
    baseUrl: root,
    basePath: `${root}pagefind/`,
    excerptLength: 22,
    // A worker that fails to load is waited for, and the index is small.
    noWorker: true,
    ranking: { metaWeights: { title: 8, names: 6, description: 2 } },
  });
  return pagefind;
}

/** Call it after an error. Pagefind keeps its failures, so the next search starts with a new copy. */
export function forgetIndex(): void {
  loading = undefined;
  failures++;
}

async function matching(words: string[], kind?: PageKind): Promise<Match[]> {
  loading ??= load();
  const pagefind = await loading;
  return words.length === 0 ? [] : (await pagefind.search(words.join(' '), kind && { filters: { kind } })).results;
}

const byScore = (a: Match, b: Match): number => b.score - a.score;

const withoutRepeats = (matches: Match[]): Match[] =>
  matches.filter(({ id }, index) => matches.findIndex((other) => other.id === id) === index);

/** Where no page has every word, the pages that lack only one. */
async function matchingMost(words: string[], find: (words: string[]) => Promise<Match[]>): Promise<Match[]> {
  const whole = await find(words);
  if (whole.length > 0) return whole;
  const partial = await Promise.all(words.map((_, index) => find(words.toSpliced(index, 1))));
  return partial.flat().sort(byScore);
}

async function weighted(words: string[]): Promise<Match[]> {
  const matches = await matching(words);
  for (const [kind, weight] of WEIGHTS) {
    const ids = new Set((await matching(words, kind)).map(({ id }) => id));
    for (const match of matches) if (ids.has(match.id)) match.score *= weight;
  }
  return matches.sort(byScore);
}

/** How many of the best matches have their titles read. Each costs a request. */
const TITLES_READ = 8;

/** The page whose title the query holds. Of several, the longest title. */
async function namedPage(query: Query, matches: Match[]): Promise<Match[]> {
  const titled = await Promise.all(
    matches.slice(0, TITLES_READ).map(async (match) => ({ match, title: (await match.data()).meta.title })),
  );
  return titled
    .filter(({ title }) => namesTitle(query, title))
    .sort((a, b) => b.title.length - a.title.length)
    .slice(0, 1)
    .map(({ match }) => match);
}

/** The FAQ, where one of its questions is the reader's own. That question is then the section shown. */
async function answeredInFaq(query: Query): Promise<Match[]> {
  const [match] = await matching(query.words, 'faq');
  const page = await match?.data();
  const question = page?.sub_results.find(({ title }) => asksQuestion(query, title));
  return match && page && question ? [{ ...match, data: async () => ({ ...page, sub_results: [question] }) }] : [];
}

export async function findPages(typed: string): Promise<Match[]> {
  const query = parseQuery(typed);
  const guides = query.wantsSetUp ? await matchingMost(setUpWords(query), (words) => matching(words, 'set-up')) : [];
  const causes = query.hasMisses ? await matching(['miss'], 'misses') : [];
  const matches = await matchingMost(query.words, weighted);
  return withoutRepeats([
    ...causes,
    ...guides,
    ...(await answeredInFaq(query)),
    ...(await namedPage(query, matches)),
    ...matches,
  ]);
}
