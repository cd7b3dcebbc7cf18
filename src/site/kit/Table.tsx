/** The shell of every table. Astro components use it too, with their rows in its slot and no script. */
import type { ComponentChildren, JSX, ThHTMLAttributes } from 'preact';
import { formatCount, listOf } from '../../core/text/format.ts';

export interface TableProps {
  label: string;
  head: ComponentChildren[];
  /** Attributes for each heading of `head`. */
  columns?: (ThHTMLAttributes & Record<`data-${string}`, string | undefined>)[];
  /** The children are whole `<tbody>` elements. Such a table reflows on a phone, so it gets no box that scrolls. */
  grouped?: boolean;
  /** Set where the cells hold words, which start at the left. */
  words?: boolean;
  /** Added to the table's own class. */
  class?: string;
  /** The rows of the body. */
  children?: ComponentChildren;
  /** The rows of the foot. */
  foot?: ComponentChildren;
}

/** It scrolls by itself, by keyboard too, where the screen is narrow. */
export function Table(props: TableProps): JSX.Element {
  const { label, head, columns, words, grouped, children, foot } = props;
  const classes = ['figures not-content', words && 'words', props.class].filter(Boolean);
  const table = (
    <table class={classes.join(' ')} aria-label={label}>
      <thead>
        <tr>
          {head.map((heading, column) => (
            <th key={column} scope="col" {...columns?.[column]}>
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      {grouped ? children : <tbody>{children}</tbody>}
      {foot && <tfoot>{foot}</tfoot>}
    </table>
  );
  if (grouped) return table;
  return (
    <div class="table-scroll not-content" tabIndex={0}>
      {table}
    </div>
  );
}

/** `A, B, C and 11 more`, where the last words open the rest. It fits a cell or a list item, but not a paragraph. */
export function NameList({ names, shown = 3 }: { names: string[]; shown?: number }): JSX.Element {
  const rest = names.slice(shown);
  if (rest.length <= 1) return <>{listOf(names)}</>;
  return (
    <>
      {names.slice(0, shown).join(', ')}{' '}
      <details class="more-names">
        <summary>and {formatCount(rest.length)} more</summary>
        {listOf(rest)}
      </details>
    </>
  );
}
