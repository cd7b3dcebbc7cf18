/** Makes control and direction characters visible, so that text from a file cannot drive the terminal. */
export function plainText(text: string): string {
  return text.replace(
    /[\p{Cc}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

export const warn = (text: string): void => console.error(plainText(`cachemath: ${text}`));

/** Lines up a header and its rows. `align` has an `l` or an `r` for each column. */
export function table(rows: string[][], align: string): string {
  const cells = rows.map((row) => row.map(plainText));
  const widths = [...align].map((_, column) =>
    cells.reduce((width, row) => Math.max(width, row[column]?.length ?? 0), 0),
  );
  const pad = (cell: string, column: number): string =>
    align[column] === 'r' ? cell.padStart(widths[column] ?? 0) : cell.padEnd(widths[column] ?? 0);
  return cells.map((row) => row.map(pad).join('  ').trimEnd()).join('\n');
}
