export const moreLabel = (count: number): string => `Show ${count} more: older models, previews and others`;

interface Filters {
  query: string;
  provider: string;
  /** The platform's name. Empty for the makers' own APIs. */
  host: string;
}

export function statusOf(shown: number, total: number, { query, provider, host }: Filters): string {
  const where = host ? `with a cache price on ${host}` : 'on sale';
  if (shown > 0) return `Showing ${shown} of ${total} models ${where}.`;
  const from = provider ? ` from ${provider}` : '';
  return query ? `No model ${where}${from} matches “${query}”.` : `No model${from} is listed ${where}.`;
}
