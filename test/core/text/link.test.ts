import { expect, it } from 'vitest';
import { readLink, writeLink } from '../../../src/core/text/link.ts';
import { numberField } from '../../../src/core/text/number-fields.ts';

const FIELDS = {
  perDay: numberField('Requests per day', { min: 1, max: 1e9 }),
  keys: numberField('Keys', { min: 1, max: 9 }),
};

it("a link holds its format and each calculator's inputs apart", () => {
  const hash = writeLink('#v=1&other.keys=3', 'bot', FIELDS, { perDay: 5000, keys: 2 });
  expect(hash).toBe('#v=1&other.keys=3&bot.perDay=5000&bot.keys=2');
  expect(readLink(hash, 'bot', FIELDS)).toEqual({ values: { perDay: 5000, keys: 2 }, ignored: [] });
  expect(writeLink(hash, 'bot', FIELDS)).toBe('#v=1&other.keys=3');
});

it("a heading's anchor holds no inputs", () => {
  expect(readLink('#keep-alive-pings', 'bot', FIELDS)).toEqual({ values: {}, ignored: [] });
});

it('a damaged link keeps what it can and says what it ignored', () => {
  expect(readLink('#v=1&bot.perDay=-4&bot.keys=2&bot.constructor=1', 'bot', FIELDS)).toEqual({
    values: { keys: 2 },
    ignored: ['Requests per day, "-4": Use at least 1.', '"constructor": there is no such input.'],
  });
});

it('a link in a later format is not guessed at', () => {
  const { values, ignored } = readLink('#v=2&bot.keys=2', 'bot', FIELDS);
  expect([values, ignored]).toEqual([{}, [expect.stringContaining('its format, "2"')]]);
});
