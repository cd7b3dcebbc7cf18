/** The numbers in a traffic table, and the column that holds them. */
import { MINUTE, type Time } from '../../../core/engine/time.ts';
import { parseNumber } from '../../../core/text/parse.ts';
import { LIMITS } from '../limits.ts';
import { type Answers, answerTo, UnclearTable } from './questions.ts';

const BLANK = /^(|[-–—]|null|none|undefined|no data|n\/?a|nan|#n\/a)$/i;
const NUMBER = /^[-+−]?[\d.][\d.,'’_\s]*(e[+-]?\d+| ?[kmb])?$/i;
const DECIMAL_COMMA = /^[\d.\s]+,(\d{1,2}|\d{4,})$|^0,\d+$/;
const DOT_THEN_THREE = /^[1-9]\d{0,2}\.\d{3}$/;

export const isBlank = (cell: string): boolean => BLANK.test(cell);
export const isNumber = (cell: string): boolean => NUMBER.test(cell);

/** All the cells follow one convention, so any that is clear settles the rest. */
function hasDecimalComma(cells: string[], answers: Answers): boolean {
  if (cells.some((cell) => DECIMAL_COMMA.test(cell) || /\.\d{3}\./.test(cell))) return true;
  const dotted = cells.filter((cell) => cell.includes('.'));
  const [first] = dotted;
  if (first === undefined || !dotted.every((cell) => DOT_THEN_THREE.test(cell))) return false;
  const choice = answerTo(answers, 'dots', `Does the dot in ${first} mark thousands or decimals?`, [
    ['thousands', `Thousands: ${first.replace('.', '')}`],
    ['decimals', `Decimals: about ${Math.round(Number(first))}`],
  ]);
  return choice === 'thousands';
}

/** A blank cell is 0. `placeOf` names a cell in a message. */
export function countsIn(cells: string[], answers: Answers, placeOf: (index: number) => string): number[] {
  const decimalComma = hasDecimalComma(cells, answers);
  return cells.map((cell, index) => {
    if (isBlank(cell)) return 0;
    if (/^\d{1,12}$/.test(cell)) return Number(cell);
    const { value, problem } = parseNumber(
      decimalComma ? cell.replaceAll('.', '').replace(',', '.') : cell,
      LIMITS.hourlyCount,
    );
    if (value === undefined) throw new UnclearTable(`${placeOf(index)} is "${cell.slice(0, 20)}". ${problem}`);
    return value;
  });
}

export interface Column {
  name: string;
  cells: string[];
}

const COUNTS = /req|calls?\b|count|invocation|queries|volume|traffic|conversation|session|\b[rq]p[smh]\b/i;
const OTHER_FIGURES =
  /err|fail|token|cost|usd|\$|spend|latency|cache|throttl|retr|limit|[45]xx|%|cumul|running|\b(id|status|code|duration|ms|bytes|size|length)\b/i;
const EACH_ROW = 'rows';
const ALL_COLUMNS = 'all';
const FEW_SECONDS = 12;

export const wordsOf = (name: string): string => name.replace(/[_.]/g, ' ');

/** Several are added up. None means that each row is one request, which only a table with times can be. */
export function countColumns(columns: Column[], times: Time[] | undefined, answers: Answers): Column[] {
  const numeric = columns.filter(({ cells }) => {
    const filled = cells.filter((cell) => !isBlank(cell));
    return filled.filter(isNumber).length * 2 > filled.length;
  });
  const possible = numeric.filter(({ name }) => !OTHER_FIGURES.test(wordsOf(name)));
  const named = possible.filter(({ name }) => COUNTS.test(wordsOf(name)));
  // Buckets start at the same second of a minute. Requests do not, and a figure beside each may be anything.
  const mayBeLog = new Set(times?.map((time) => Math.round((time % MINUTE) / 1000))).size > FEW_SECONDS;
  const [clear, rival] = named.length > 0 || numeric.length > 1 || mayBeLog ? named : possible;
  if (answers.column === undefined) {
    if (clear && !rival) return [clear];
    if (columns.length === 0 && times) return [];
  }
  const choices = numeric.map(({ name }): [string, string] => [name, name]);
  if (possible.length > 1) choices.push([ALL_COLUMNS, `The sum of ${possible.map(({ name }) => name).join(' + ')}`]);
  if (times) choices.push([EACH_ROW, 'None: each row is one request']);
  if (choices.length === 0) throw new UnclearTable('No column holds counts.');
  const chosen = answerTo(answers, 'column', 'Which column counts the requests?', choices);
  const column = numeric.find(({ name }) => name === chosen);
  return column ? [column] : chosen === ALL_COLUMNS ? possible : [];
}

export const countsConversations = (name: string): boolean => /conversation|session|chats/i.test(name);
