/** Copies records from table to table as numbers, which is several times quicker than making an object of each. */
import { type Column, setValue, valueIn } from '../../columns/column.ts';
import { type Names, nameNumbered, numberOfName } from '../../columns/names.ts';
import type { Details, RecordTable } from './record-table.ts';
import type { Traits } from './traits.ts';
import type { UsageColumns } from './usage-columns.ts';

/** One column of both tables. `renumber` is for one that holds places in a list of its own table. */
interface Field {
  from: Column;
  to: Column;
  renumber: ((number: number) => number) | undefined;
}

/** Works out each number once. */
function remembering(renumber: (number: number) => number): (number: number) => number {
  const known: Column = [];
  return (number) => {
    if (valueIn(known, number) === 0) setValue(known, number, renumber(number) + 1);
    return valueIn(known, number) - 1;
  };
}

const renaming = (from: Names, to: Names): Field['renumber'] =>
  from === to ? undefined : remembering((number) => numberOfName(to, nameNumbered(from, number)));

function layoutIn({ layouts }: UsageColumns, layout: UsageColumns['layouts'][number]): number {
  const known = layouts.findIndex(({ key }) => key === layout.key);
  return known < 0 ? layouts.push(layout) - 1 : known;
}

function fieldsOf(source: RecordTable, target: RecordTable): Field[] {
  const field = (pick: (table: RecordTable) => Column, renumber?: Field['renumber']): Field => ({
    from: pick(source),
    to: pick(target),
    renumber,
  });
  const each = (pick: (table: RecordTable) => Column[], renumber?: Field['renumber']): Field[] => {
    const columns = pick(target);
    while (columns.length < pick(source).length) columns.push([]);
    return pick(source).map((from, index) => ({ from, to: columns[index] as Column, renumber }));
  };
  const rename = renaming(source.names, target.names);
  const traitsNumber = (number: number): number =>
    target.traitsList.all.push(source.traitsList.all[number] as Traits) - 1;
  const layoutNumber = (number: number): number =>
    layoutIn(target.usage, source.usage.layouts[number] as UsageColumns['layouts'][number]);
  return [
    field(({ traits }) => traits, remembering(traitsNumber)),
    field(({ usage }) => usage.layout, remembering(layoutNumber)),
    ...[
      field(
        ({ details }) => details,
        (number) => number && target.detailsList.push(source.detailsList[number] as Details) - 1,
      ),
      ...each(({ conversation, thread }) => [conversation, thread], rename),
      ...each(({ kept }) => kept, renaming(source.keptNames, target.keptNames)),
      ...each(({ line, at, duration, loggedUsd, body }) => [line, at, duration, loggedUsd, body]),
      ...each(({ usage }) => [usage.input, usage.read, usage.written, usage.output]),
      ...each(({ usage }) => usage.more),
      ...each(({ id, trace, span }) => [...id, ...trace, ...span]),
    ].filter(({ from }) => from.length > 0),
  ];
}

/** Gives a function that adds the record at one of the source's places to the end of the target. */
export function copier(source: RecordTable, target: RecordTable): (place: number) => void {
  const fields = fieldsOf(source, target);
  return (place) => {
    for (const { from, to, renumber } of fields) {
      const value = valueIn(from, place);
      setValue(to, target.length, renumber ? renumber(value) : value);
    }
    target.length++;
  };
}
