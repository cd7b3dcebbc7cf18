import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { writeLink } from '../../../src/core/text/link.ts';
import { numberField } from '../../../src/core/text/number-fields.ts';
import { stateOfLink, UNTOUCHED, valuesOf, withText } from '../../../src/site/kit/form/form-state.ts';

const count = (label) => numberField(label, { min: 0, max: 1e6 });
const FORM = {
  id: 'box',
  fields: { side: count('Side'), area: count('Area'), volume: count('Volume') },
  example: { side: 2, area: 0, volume: 0 },
  follows: { area: ({ side }) => side * side, volume: ({ side, area }) => side * area },
};

const typed = (entries, start = UNTOUCHED) =>
  entries.reduce((state, [name, text]) => withText(FORM, state, name, text), start);
const shown = (state) => Object.values(valuesOf(FORM, state.edits));

it('an input follows the others until it is edited, and again once its box is emptied', () => {
  const followed = typed([['side', '3']]);
  const edited = typed(
    [
      ['area', '10'],
      ['side', '4'],
    ],
    followed,
  );
  expect([UNTOUCHED, followed, edited, typed([['area', ' ']], edited)].map(shown)).toEqual([
    [2, 4, 8],
    [3, 9, 27],
    [4, 10, 40],
    [4, 16, 64],
  ]);
});

it('text that cannot be read is kept beside the last good value', () => {
  const state = typed([
    ['side', '3'],
    ['side', 'wide'],
  ]);
  expect(shown(state)).toEqual([3, 9, 27]);
  expect(state.drafts.side).toEqual({ text: 'wide', problem: expect.stringContaining('not a number') });
});

it.each([
  ['#v=1&box.side=3&box.area=9&box.volume=27', [5, 25, 125]],
  ['#v=1&box.side=3&box.area=10&box.volume=30', [5, 10, 50]],
  ['#v=1&box.side=3', [5, 25, 125]],
])('after %s, only the inputs that were following go on following', (link, values) => {
  expect(shown(typed([['side', '5']], stateOfLink(FORM, link)))).toEqual(values);
});

it('any link opens on exactly its own values', () => {
  const small = fc.nat(9);
  fc.assert(
    fc.property(fc.record({ side: small, area: small, volume: small }), (values) => {
      const { edits } = stateOfLink(FORM, writeLink('', FORM.id, FORM.fields, values));
      expect(valuesOf(FORM, edits)).toEqual({ ...values });
    }),
    { seed: 1, numRuns: 500 },
  );
});
