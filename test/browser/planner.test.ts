import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { axeViolations, useBrowser } from './support/browser.ts';

const open = useBrowser();

const DATED = 'planner/#v=1&plan.model=claude-sonnet-5-5&plan.date=2026-11-04';
const BOT = `${DATED}&plan.traffic=cold-starts&plan.coldStarts=24`;

const answer = (page) => page.locator('#plan .answer').innerText();
const totalOf = (page, name) =>
  page
    .locator('.cost-bar', { hasText: new RegExp(`^${name} (?!with)`) })
    .locator('.total')
    .innerText();
const field = (page, label) => page.getByLabel(label, { exact: true });
const unfold = (page, title) => page.locator('#plan summary', { hasText: title }).first().click();

async function saved(page, button) {
  const [file] = await Promise.all([page.waitForEvent('download'), page.getByRole('button', { name: button }).click()]);
  return readFileSync(await file.path(), 'utf8');
}

test('the page holds a whole plan without JavaScript', async () => {
  const page = await open('planner/', { javaScriptEnabled: false });
  expect(await answer(page)).toMatch(/the (best|cheapest) way is .* a month, which saves/);
  expect(await page.locator('.ranking li').count()).toBeGreaterThan(10);
});

test('a link opens the support bot at its own date, and offers the current prices', async () => {
  const page = await open(BOT);
  expect([await totalOf(page, 'No cache'), await totalOf(page, '5-minute cache')]).toEqual(['$4,104.00', '$718.56']);
  await expect.poll(() => page.locator('#plan .price-date').innerText()).toContain('prices of 4 Nov 2026');
  await page.getByRole('button', { name: 'Use those of' }).click();
  await expect.poll(() => page.locator('#plan .price-date').count()).toBe(0);
});

test('the ranking prints whole, with the names of its models', async () => {
  const page = await open(BOT, { width: 360 });
  await page.emulateMedia({ media: 'print' });
  expect(await page.locator('.ranking ol').innerText()).toMatch(/Claude Sonnet 5\.5\s+\$/);
});

test('a link opens whole after its model has retired, and the current ranking leaves that model out', async () => {
  const page = await open('planner/#v=1&plan.model=gemini-3.7-flash&plan.date=2026-10-01&plan.all=true');
  // 90,000 requests of 20,800 tokens at $0.75, and 400 at $3.75.
  await expect.poll(() => totalOf(page, 'No cache')).toBe('$1,539.00');
  expect(await field(page, 'Include older and preview models').isChecked()).toBe(true);
  await expect.poll(() => page.locator('.ranking ol').innerText()).toContain('Gemini 3.7 Flash');
  await page.getByRole('button', { name: 'Use those of' }).click();
  await expect.poll(() => page.locator('.results .notice').innerText()).toContain('was retired on 8 Oct 2026');
  await expect.poll(() => page.locator('.ranking ol').innerText()).not.toContain('Gemini 3.7 Flash');
});

test('by keyboard on a phone, a rarely used tool learns which lifetime pays', async () => {
  const page = await open(DATED, { width: 360 });
  await field(page, 'Model').focus();
  await page.keyboard.press('Tab');
  await page.keyboard.press('Tab');
  await page.keyboard.press('Tab');
  await page.keyboard.type('40');
  await field(page, 'Leave out keep-alive pings They need a timer of your own for each prefix').press('Space');
  // 40 a day at burstiness 1 miss an hour's cache (1 + 40/24)^-2 of the time: $9.12 + 168.75 × $0.078.
  await expect.poll(() => answer(page)).toContain('the 1-hour cache: $22.28 a month');
});

test('a plan for many tenants reaches a colleague unchanged', async () => {
  const page = await open('planner/', { permissions: ['clipboard-read', 'clipboard-write'] });
  await field(page, 'Workload').selectOption('Many tenants');
  await page.getByRole('link', { name: /^Compare \d+ models/ }).click();
  await expect.poll(() => page.locator('.ranking').innerText()).not.toContain('$684.44');
  const from = async () => (await page.getByRole('link', { name: /^Compare/ }).innerText()).split(' ').at(-1);
  await expect
    .poll(async () => (await page.locator('.ranking strong').first().innerText()) === (await from()))
    .toBe(true);
  const cheapest = page.locator('.ranking li button').first();
  const name = await cheapest.innerText();
  await cheapest.click();
  await expect.poll(() => answer(page)).toContain(`On ${name},`);
  await page.getByRole('button', { name: 'Copy link' }).click();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  expect(link).toMatch(/#v=1&.*plan\.keys=500.*plan\.date=20\d\d-\d\d-\d\d/);
  const colleague = await open(`planner/${new URL(link).hash}`);
  expect(await answer(colleague)).toBe(await answer(page));
});

test.each([
  ['Requests per day', '0', 'Use at least 0.01.'],
  ['Output tokens', '-1', 'It cannot be negative.'],
  ['Prefix tokens', '1e30', 'Use at most 10,000,000.'],
  ['Distinct prefixes', 'many', 'That is not a number.'],
  ['Requests per day', '10', 'can start cold at most 10 times a day'],
])('%s of %s gets a message, and keeps the text and the last result', async (label, text, message) => {
  const page = await open(BOT);
  await field(page, label).fill(text);
  await expect.poll(() => page.locator('#plan').innerText()).toContain(message);
  expect([await field(page, label).inputValue(), await totalOf(page, '5-minute cache')]).toEqual([text, '$718.56']);
});

async function pasteCounts(page, text) {
  await field(page, 'When does the traffic come?').selectOption('Your own counts');
  await field(page, 'Your counts').fill(text);
}
const typedIn = (page, label) => expect.poll(() => field(page, label).inputValue());
const textOf = (page, selector) => expect.poll(() => page.locator(selector).innerText());
const press = (page, name) => page.getByRole('button', { name, exact: true }).first().click();

test('pasted counts set the volume too, and are shared out among the turns of a conversation', async () => {
  const page = await open(DATED);
  await pasteCounts(page, '10\n'.repeat(24));
  await typedIn(page, 'Requests per day').toBe('240');
  expect(await totalOf(page, 'No cache')).toBe('$328.32');
  expect(await page.locator('#plan-hourly-note').innerText()).toContain('Read 24 counts of 1 hour each');
  await unfold(page, 'Conversation');
  await field(page, 'Requests are').selectOption('conversation');
  await typedIn(page, 'Conversations per day').toBe('30');
  await field(page, 'Turns').fill('4');
  await typedIn(page, 'Conversations per day').toBe('60');
});

test('a table with two likely columns is asked about', async () => {
  const page = await open(DATED);
  await pasteCounts(page, `hour,web,app\n${Array.from({ length: 24 }, (_, hour) => `${hour},1,2`).join('\n')}`);
  await textOf(page, '#plan-hourly-note').toBe('Which column counts the requests?');
  await press(page, 'app');
  await typedIn(page, 'Requests per day').toBe('48');
});

const rankedCost = (page, name) => page.locator('.ranking li', { hasText: name }).first().locator('strong').innerText();

test("a discount is for one seller's models", async () => {
  const listed = await open(`${DATED}&plan.model=gpt-6-luna`);
  const discounted = await open(`${DATED}&plan.model=gpt-6-luna&plan.discount=20`);
  await textOf(discounted, '.ranking').toContain('20% off OpenAI');
  await textOf(listed, '.ranking').toContain('counts are from GPT-6 Luna');
  expect(await rankedCost(discounted, 'Claude Sonnet')).toBe(await rankedCost(listed, 'Claude Sonnet'));
  expect(await rankedCost(discounted, 'GPT-6.1 Sol')).not.toBe(await rankedCost(listed, 'GPT-6.1 Sol'));
});

test("a row of the ranking opens at its own figure, and the reader's prices are there on coming back", async () => {
  const page = await open(`${BOT}&plan.priceInput=1`);
  await textOf(page, '.ranking').toContain('Your own prices are used for Claude Sonnet 5.5');
  const cost = await rankedCost(page, 'GPT-6.1 Sol');
  await press(page, 'GPT-6.1 Sol');
  await expect.poll(() => answer(page)).toContain(`On GPT-6.1 Sol`);
  expect(await answer(page)).toContain(cost);
  expect(await page.locator('.results').innerText()).toMatch(/counts are from Claude Sonnet 5\.5.*fewer tokens/);
  await press(page, 'Claude Sonnet 5.5');
  await expect.poll(() => totalOf(page, 'No cache')).toBe('$2,232.00');
});

test('inputs that conflict are named, and give no link', async () => {
  const page = await open(DATED);
  await field(page, 'Workload').selectOption('Coding agent');
  await field(page, 'Prefix tokens').fill('140k');
  await press(page, 'Copy link');
  await textOf(page, '.share').toContain('Nothing was copied. Compact at: Use at least 163,300');
  expect(await field(page, 'Link').count()).toBe(0);
});

test('a prompt that is too large gets no recommendation', async () => {
  const page = await open(`${DATED}&plan.prefix=5000000`);
  await expect.poll(() => answer(page)).toContain('cannot run this workload');
  expect(await page.locator('#plan .badge, #plan .advice').count()).toBe(0);
});

test('a host and a region give their own price', async () => {
  const page = await open(BOT);
  await unfold(page, 'Host and service tier');
  await field(page, 'Host').selectOption('bedrock');
  await page.locator('#plan-regional').check();
  await expect.poll(() => totalOf(page, 'No cache')).toBe('$4,514.40');
});

test('a budget of two plans is built, shared, saved, opened and printed on one page', async () => {
  const page = await open(BOT, { permissions: ['clipboard-read', 'clipboard-write'] });
  await field(page, 'Leave out keep-alive pings They need a timer of your own for each prefix').check();
  await press(page, 'Add a workload');
  await field(page, 'Name of this workload').fill('Chat');
  await field(page, 'Months').fill('12');
  // Twice $718.56, for 12 months.
  await textOf(page, '.budget-total').toBe('This plan costs $17,245.44 for 12 months.');
  await press(page, 'Compare with a second plan');
  await field(page, 'Caching in the totals').selectOption('none');
  await textOf(page, '.budget-total').toContain('“Alternative” costs $57,870.72, which is $40,625.28 or 236% more.');
  const total = await page.locator('.budget-total').innerText();

  await press(page, 'Copy link');
  const colleague = await open(`planner/${new URL(await page.evaluate(() => navigator.clipboard.readText())).hash}`);
  await textOf(colleague, '.budget-total').toBe(total);
  const buffer = Buffer.from(await saved(page, 'Save the plan'));
  const later = await open('planner/');
  await later
    .locator('.budget input[type=file]')
    .setInputFiles({ name: 'plan.json', mimeType: 'application/json', buffer });
  await textOf(later, '.budget-total').toBe(total);
  expect(await axeViolations(later)).toEqual([]);
  expect(String(await later.pdf({ format: 'A4' })).match(/\/Type \/Page\b/g)).toHaveLength(1);
});

test('an edit that is made while the budget loads is kept', async () => {
  const page = await open(BOT);
  await page.waitForLoadState('networkidle');
  const { promise, resolve } = Promise.withResolvers();
  await page.route('**/_astro/*.js', (request) => promise.then(() => request.continue()));
  await press(page, 'Add a workload');
  await field(page, 'Output tokens').fill('555');
  resolve();
  await field(page, 'Name of this workload').waitFor();
  const { workloads } = JSON.parse(await saved(page, 'Save the plan'));
  expect(workloads.map(({ workload }) => workload.output)).toEqual([555, 555]);
});

test('an audit’s report opens with the warnings on its plan', async () => {
  const page = await open(BOT);
  const report = {
    format: 1,
    plan: JSON.parse(await saved(page, 'Save the plan')),
    planFit: { warnings: ['It is off.'] },
  };
  const file = { name: 'audit.json', mimeType: 'application/json', buffer: Buffer.from(JSON.stringify(report)) };
  await page.locator('.budget input[type=file]').setInputFiles(file);
  await textOf(page, '.budget [role=alert]').toBe('audit.json was opened. It is off.');
});

test('own prices apply to one model, and an assumption can be changed', async () => {
  const page = await open(BOT);
  await unfold(page, 'Prices and date');
  await field(page, 'Fresh input').fill('$1');
  await expect.poll(() => totalOf(page, 'No cache')).toBe('$2,232.00');
  await field(page, 'Model').selectOption('grok-4.7');
  await expect.poll(() => totalOf(page, 'No cache')).toBe('$3,960.00');
  await unfold(page, 'Change the assumptions');
  await field(page, 'Assumed hit rate').fill('0');
  await expect.poll(() => answer(page)).toContain('caching saves nothing');
});

test('a pasted prefix is counted, stays out of links and exports, and claims no more than is true', async () => {
  const page = await open(`${BOT}&plan.model=gpt-6.1-sol`);
  await unfold(page, 'Count a pasted prefix');
  await field(page, 'Prefix text').fill(' secret'.repeat(1500));
  await textOf(page, '#plan-prefix-text-note').toContain('now used as the prefix');
  // Each is one token, which the estimate finds to within a tenth.
  expect(Number((await field(page, 'Prefix tokens').inputValue()).replace(',', '')) / 15_000).toBeCloseTo(0.1, 1);
  expect(page.url() + (await saved(page, 'Save as Markdown'))).not.toContain('secret');
  await field(page, 'Workload').selectOption('Chat');
  await textOf(page, '#plan-prefix-text-note').not.toContain('now used');
  expect(await field(page, 'Prefix tokens').inputValue()).toBe('3,000');
});

test('the exports hold the same figures, with the network cut', async () => {
  const page = await open(BOT);
  await page.waitForLoadState('networkidle');
  await page.context().setOffline(true);
  expect(await saved(page, 'Save as Markdown')).toContain('| 5-minute cache | $718.56 | 82% less |');
  expect(await saved(page, 'Save as CSV')).toContain(
    'claude-sonnet-5-5,anthropic,5m,718.56,718.56,718.56,false,2026-11-04',
  );
});

test('the exports hold every input that decides the figure', async () => {
  const page = await open(`${DATED}&plan.shape=conversation&plan.pause=7&plan.discount=15&plan.priceRead=0.03`);
  await textOf(page, '.ranking').toContain('15% off');
  expect(await saved(page, 'Save as Markdown')).toMatch(/typically 7 minutes.*\$0\.03 for reads.*discount of 15%/);
  const [header, ...rows] = (await saved(page, 'Save as CSV')).split('\r\n').map((line) => line.split(','));
  const cells = (model) =>
    ['pause', 'discount', 'price_read'].map((name) => rows.find(([id]) => id === model)[header.indexOf(name)]);
  expect([cells('claude-sonnet-5-5'), cells('gpt-6.1-sol')]).toEqual([
    ['7', '15', '0.03'],
    ['7', '0', ''],
  ]);
});

test.each(['light', 'dark'])(
  'with everything unfolded, a phone in the %s theme passes axe and does not scroll sideways',
  async (colorScheme) => {
    const page = await open('planner/', { width: 360, colorScheme });
    await field(page, 'Workload').selectOption('Coding agent');
    await field(page, 'Model').selectOption('claude-haiku-5-5');
    for (const summary of await page.locator('#plan summary').all()) await summary.press('Enter');
    expect(await axeViolations(page)).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  },
);

const scriptsOf = (page) =>
  page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name.split('/').pop()));

test('the example opens a row of its ranking, and saves a CSV, with no network and no more code', async () => {
  const page = await open('planner/', { allowsErrors: true });
  expect((await scriptsOf(page)).join()).not.toMatch(/budget|offerings|chart|write-up|hosts/);
  await page.context().setOffline(true);
  expect(await saved(page, 'Save as CSV')).toContain('claude-sonnet-5-5,anthropic,none,4104,');
  const row = page.locator('.ranking li').first();
  const [name, cost] = [await row.locator('button').innerText(), await row.locator('strong').innerText()];
  await row.locator('button').click();
  await expect.poll(() => answer(page)).toContain(`On ${name},`);
  expect(await answer(page)).toContain(cost);
  await textOf(page, '.ranking [aria-current=true]').toContain(name);
  // The build's chart is for other inputs, so it must not stay.
  await textOf(page, '.volume').toContain('did not load');
});

test('a host that was chosen with no network is priced when the network is back', async () => {
  const page = await open(BOT, { allowsErrors: true });
  await page.context().setOffline(true);
  await unfold(page, 'Host and service tier');
  await field(page, 'Host').selectOption('bedrock');
  await page.locator('#plan-regional').check();
  await textOf(page, '.results').toContain('did not load');
  await page.context().setOffline(false);
  await expect.poll(() => totalOf(page, 'No cache')).toBe('$4,514.40');
});

test('a link with a damaged workload opens the rest, and names the fault', async () => {
  const damaged = { name: 'B', model: 'gpt-6.1-sol', workload: { prefix: -1, input: 1, output: 1, perDay: 1 } };
  const page = await open(`${BOT}&plan.others=${encodeURIComponent(JSON.stringify([{ workloads: [null, damaged] }]))}`);
  await textOf(page, '#plan').toContain('The other workloads of this link were ignored. workloads[1]: prefix:');
  expect([await totalOf(page, 'No cache'), await page.locator('.workload-tabs').count()]).toEqual(['$4,104.00', 0]);
});

test('the first press of a budget button loads its code, and leads to the new workload', async () => {
  const page = await open('planner/');
  await press(page, 'Add a workload');
  await expect.poll(() => page.evaluate(() => document.activeElement.id)).toBe('plan-name');
  // Twice the support bot's best way, which the answer gives.
  const [, each] = /\$([\d.]+) a month/.exec(await answer(page));
  await textOf(page, '.budget-total').toContain('This plan costs');
  const total = Number((await page.locator('.budget-total').innerText()).replace(/^.*\$| for.*|,/g, ''));
  expect(total).toBeCloseTo(2 * each, 1);
});
