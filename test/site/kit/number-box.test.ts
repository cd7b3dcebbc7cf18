import { expect, it } from 'vitest';
import { numberField } from '../../../src/core/text/number-fields.ts';
import { numberBox, stepped } from '../../../src/site/kit/form/number-box.ts';

it.each([
  [3000, 1, {}, 3100],
  [1000, -1, {}, 990],
  [990, 1, {}, 1000],
  [5, 1, {}, 6],
  [0, -1, {}, 0],
  [0, -1, { min: -12 }, -1],
  [0.3, 1, { decimal: true }, 0.31],
  [100, 1, { max: 100 }, 100],
])('an arrow key takes %d in direction %d under %j to %d', (value, direction, rule, next) => {
  expect(stepped(value, direction, { min: 0, max: 1e9, ...rule })).toBe(next);
});

it('a number that may be negative gets a keyboard with a minus key', () => {
  const keyboard = (min) => numberBox({ id: 'n', value: 0, field: numberField('N', { min, max: 14 }) }).inputMode;
  expect([keyboard(-12), keyboard(0)]).toEqual(['text', 'decimal']);
});
