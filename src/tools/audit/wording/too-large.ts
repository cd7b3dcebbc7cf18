import { formatCount } from '../../../core/text/format.ts';

/** `where` completes "too large to audit". */
export const whyTooLarge = (where: string, mostRequests: number): string =>
  `This input is too large to audit ${where}. The limit is ${formatCount(mostRequests)} requests, or fewer if they hold request bodies, or are spans with parents or rows of totals. Give fewer files, or load the log into a database and add it up there with the query that "cachemath sql" prints.`;
