/** From an edit to the painted result, in every worked example: on its page, and alone in its embed. */
import { globSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { table } from '../src/tools/command-line/terminal.ts';
import { launchChromium } from '../test/browser/support/chromium.ts';
import { type Edit, medianEditTimes, numbersNear, SLOWDOWN, serveSite } from './measure.ts';

const EDITS = 7;
const TOOLS = ['plan', 'audit', 'check'];

/** Its first box, for a number or for text, and its first list of choices. */
async function editsOf(page: Page, id: string): Promise<(Edit | undefined)[]> {
  const [box, list] = [':is(input[type=text], textarea)', 'select'].map((kind) => `#${id} ${kind}`) as [string, string];
  const values = (selector: string): Promise<string[]> =>
    page.locator(selector).evaluateAll((controls: HTMLInputElement[]) => controls.map(({ value }) => value));
  const [shown] = await values(box);
  const choices = await values(`${list} >> nth=0 >> option`);
  const inTurn = (text: (edit: number) => string): string[] => Array.from({ length: EDITS }, (_, edit) => text(edit));
  const typed = (text: string): string[] =>
    /^[\d,.]+$/.test(text) ? numbersNear(text, EDITS) : inTurn((edit) => `${text} and ${edit}`);
  return [
    shown === undefined ? undefined : { control: box, texts: typed(shown) },
    choices.length > 0
      ? { control: list, texts: inTurn((edit) => choices[(edit + 1) % choices.length] ?? '') }
      : undefined,
  ];
}

async function timeExample(page: Page, id: string): Promise<string[]> {
  await page.locator(`#${id}`).hover();
  await page.locator(`astro-island:not([ssr]) #${id}`).waitFor();
  // A box for text loads the tokenizer when it takes the focus.
  const text = page.locator(`#${id} textarea`).first();
  if (await text.isVisible()) await text.focus().then(() => page.waitForTimeout(2000));
  const times: string[] = [];
  for (const edit of await editsOf(page, id)) {
    times.push(edit ? (await medianEditTimes(page, edit, 100)).answer.toFixed(0) : '');
  }
  return times;
}

const site = await serveSite();
const browser = await launchChromium();
const page = await browser.newPage({ viewport: { width: 412, height: 823 } });
const rows = [[`Median ms at ${SLOWDOWN}x`, 'Typing', 'Choosing', 'Embedded: typing', 'Choosing']];
const embeds = globSync('*/', { cwd: 'dist/embed' }).sort();
for (const id of embeds.filter((each) => !TOOLS.includes(each))) {
  await page.goto(`${site}embed/${id}/`);
  const ownPage = await page.locator('#link-back').getAttribute('href');
  const embedded = await timeExample(page, id);
  await page.goto(new URL(ownPage ?? '', site).href);
  rows.push([id, ...(await timeExample(page, id)), ...embedded]);
}
await browser.close();
console.log(table(rows, 'lrrrr'));
