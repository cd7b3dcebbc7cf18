/** A position or a width in a figure. */
export const percent = (share: number): string => `${Number((share * 100).toFixed(2))}%`;
