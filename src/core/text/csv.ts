import { csvFormatRow } from 'd3-dsv';

/** A cell that a spreadsheet would run as a formula. A plain negative number is not one. */
const FORMULA = /^(?!-\d+(\.\d+)?$)[=+\-@\t\r]/;

const asText = (cell: string | number): string =>
  typeof cell === 'string' && FORMULA.test(cell) ? `'${cell}` : String(cell);

/** Papa Parse reads our CSV, but it is seven times the size of this writer, which the planner's page carries. */
export const toCsv = (rows: (string | number)[][]): string =>
  rows.map((row) => `${csvFormatRow(row.map(asText))}\r\n`).join('');
