import { describe, expect, test } from 'vitest';
import { axeViolations, useBrowser } from './support/browser.ts';

const open = useBrowser();

const CALCULATORS = [
  // The page, the calculator, what it opens with, a field, what is typed there, and what it then says.
  ['cost-math', 'hits', '$2.01', 'hitRate', '100', '$1.15'],
  ['long-context-cliffs', 'cliff', '1 token over', 'input', '1,000', 'just under'],
  ['short-prefixes', 'padding', 'Pad it', 'prefix', '87', 'Leave it'],
  ['choosing-a-lifetime', 'storage', '$2.64, so it loses money', 'readsPerHour', '10', '$3.60.'],
  ['why-caches-miss', 'fan-out', '$0.148', 'requests', '100', '$0.248'],
  ['why-caches-miss', 'keys', 'with 45 keys', 'perDay', '6k', 'with 90 keys'],
  ['what-caching-will-not-fix', 'left', '$718.56', 'output', '10k', '$9,358.56'],
];

const answerOf = (page, id) => () => page.locator(`#${id} .answer`).innerText();

describe.each(CALCULATORS)('on %s, the calculator "%s"', (name, id, opening, field, typed, edited) => {
  const route = `learn/${name}/`;

  test('shows its answer and a receipt without JavaScript', async () => {
    const page = await open(route, { javaScriptEnabled: false });
    expect(await answerOf(page, id)()).toContain(opening);
    await page.locator(`#${id} .cost-bar summary`).first().click();
    expect(await page.locator(`#${id} .receipt`).first().innerText()).toContain('Total');
  });

  test('follows an edit, keeps it in the link, survives a typing error and resets', async () => {
    const page = await open(route, { width: 360 });
    await page.fill(`#${id}-${field}`, typed);
    await expect.poll(answerOf(page, id)).toContain(edited);
    await expect.poll(() => page.url()).toContain(`${id}.${field}=`);
    await expect.poll(answerOf(await open(route + new URL(page.url()).hash), id)).toContain(edited);

    await page.fill(`#${id}-${field}`, 'lots');
    await expect.poll(() => page.locator(`#${id}-${field}-note`).innerText()).toContain('not a number');
    expect(await answerOf(page, id)()).toContain(edited);

    await page.locator(`#${id}`).getByRole('button', { name: 'Reset' }).click();
    await expect.poll(answerOf(page, id)).toContain(opening);
  });

  test('draws every model that it offers, with no broken figure and no sideways scroll', async () => {
    const page = await open(route, { width: 360 });
    const { tried, broken } = await page.locator(`#${id}`).evaluate(async (calculator) => {
      const picker = calculator.querySelector('select');
      const ids = [...picker.options].map(({ value }) => value);
      const broken = [];
      for (const value of ids) {
        picker.value = value;
        picker.dispatchEvent(new Event('change', { bubbles: true }));
        await new Promise((done) => setTimeout(done));
        const isChosen = calculator.querySelector('footer a').href.includes(value);
        const overflows = document.documentElement.scrollWidth > innerWidth;
        if (!isChosen || overflows || /NaN|undefined|Infinity/.test(calculator.innerHTML)) broken.push(value);
      }
      return { tried: ids.length, broken };
    });
    expect(tried).toBeGreaterThan(5);
    expect(broken).toEqual([]);
  });
});

test('an early change rewrites the prefix, and more breakpoints save the parts before it', async () => {
  const page = await open('learn/how-it-works/', { width: 360, colorScheme: 'dark' });
  const kinds = () => page.locator('.prompt-parts .term').allInnerTexts();
  await page.getByLabel('First part that changed').selectOption('documents');
  await expect.poll(kinds).toEqual(['Write', 'Write', 'Write', 'Fresh input']);
  await page.getByLabel('Breakpoints', { exact: true }).selectOption('each');
  await expect.poll(kinds).toEqual(['Read', 'Read', 'Write', 'Fresh input']);
  expect(await axeViolations(page)).toEqual([]);
});

test('the billing diagram is drawn from the prices', async () => {
  const page = await open('learn/how-it-works/', { javaScriptEnabled: false });
  const shares = (title) => page.getByRole('list', { name: title }).locator('.share').allInnerTexts();
  expect(await shares('Paid write')).toEqual(['125%', '5%', '5%', '5%', '5%']);
  expect(await shares('Free write')).toEqual(['100%', '25%', '25%', '100%', '25%']);
  expect(await shares('Paid storage')).toEqual(['100%', '10%', '10%', '10%', '66.7%']);
});

test("choosing another model moves the prefix to that model's cliff", async () => {
  const page = await open('learn/long-context-cliffs/');
  await page.selectOption('#cliff-model', 'gpt-6.1-sol');
  await expect.poll(answerOf(page, 'cliff')).toContain('$0.0291. With one more, it costs $0.0582,');
});

test('a prefix that the reader typed stays when the model changes', async () => {
  const page = await open('learn/long-context-cliffs/');
  await page.fill('#cliff-prefix', '150k');
  await page.selectOption('#cliff-model', 'gpt-6.1-sol');
  await expect.poll(answerOf(page, 'cliff')).toContain('120,999 tokens under the threshold');
});

test("the receipt and the other models follow the support bot's edits", async () => {
  const page = await open('learn/cost-math/');
  await page.fill('#bot-perDay', '6k');
  await expect.poll(() => page.locator('#bot-working').innerText()).toMatch(/all 180,000 requests.*\$1,402\.56/s);
  await expect.poll(() => page.locator('#bot-models').innerText()).toContain('$1,402.56');
});

test('the other levers follow the example above them', async () => {
  const page = await open('learn/what-caching-will-not-fix/');
  await page.fill('#left-output', '800');
  await expect.poll(() => page.locator('#levers').innerText()).toMatch(/\$1,078\.56.*\$718\.56.*Sent as a batch/s);
});

test('a misplaced breakpoint loses money, or the example says why it cannot', async () => {
  const page = await open('learn/when-caching-costs-more/');
  await page.selectOption('#bot-model', 'qwen4-max');
  await expect.poll(answerOf(page, 'bot')).toMatch(/^Caching loses money/);
  await page.selectOption('#bot-model', 'gemini-3.8-flash');
  await expect.poll(answerOf(page, 'bot')).toMatch(/^This mistake does not apply/);
});

test('the running bill has one precision', async () => {
  const page = await open('learn/choosing-a-lifetime/', { javaScriptEnabled: false });
  // Five requests in: two writes at $0.0504 and three reads at $0.0024.
  expect(await page.locator('#timeline table').first().textContent()).toContain('$0.1080');
});

test('on a phone, the result of the two requests stays in view while they are', async () => {
  const page = await open('learn/how-it-works/', { width: 360 });
  await page.locator('#tokens-timestamp').click();
  await page.locator('#tokens-timestamp').evaluate((chip) => chip.scrollIntoView());
  const { y, height } = await page.locator('#tokens .answer').boundingBox();
  expect(y + height).toBeLessThanOrEqual(801);
});

test('the models that a table leaves out can be opened', async () => {
  const page = await open('learn/short-prefixes/', { javaScriptEnabled: false });
  const more = page.locator('table details').first();
  const closed = await more.innerText();
  await more.locator('summary').click();
  expect((await more.innerText()).length).toBeGreaterThan(closed.length + 10);
});

test('changing a token computes it and every later token again', async () => {
  const page = await open('learn/how-it-works/', { width: 360 });
  await page.locator('#kv').getByRole('button', { name: 'is', exact: true }).click();
  const rows = () => page.locator('#kv li').evaluateAll((items) => items.map(({ className }) => className));
  await expect.poll(rows).toEqual(['read', 'read', 'read', 'write', 'write']);
});

test('the ten-minute path has five sections, each with one live figure and a link deeper', async () => {
  const page = await open('learn/');
  expect(await page.locator('astro-island .calculator').count()).toBe(5);
  expect(await page.locator('p', { hasText: 'Go deeper' }).getByRole('link').count()).toBe(5);
});

test('a way out of the flow chart leads to its fix', async () => {
  const page = await open('learn/why-caches-miss/', { width: 360 });
  await page.locator('.flow').getByRole('link', { name: 'The tools changed' }).click();
  expect(await page.locator(':target').innerText()).toBe('The tools changed');
});

test('the lifetime for a tool called 40 times a day is in the table, and opens in the planner', async () => {
  const page = await open('learn/choosing-a-lifetime/');
  const row = page.getByRole('table', { name: 'The cheapest lifetime by traffic' }).getByRole('row', { name: /^40 / });
  await row.getByRole('link', { name: '1-hour cache' }).click();
  await expect.poll(() => page.locator('#plan-perDay').inputValue()).toBe('40');
});

test('one cold start buys as many pings as (write − read) ÷ read', async () => {
  const page = await open('learn/choosing-a-lifetime/', { javaScriptEnabled: false });
  const rows = page.getByRole('table', { name: 'What pings cost' }).locator('tbody tr');
  expect(await rows.first().innerText()).toMatch(/Sonnet 5\.5\s+4 minutes\s+24 pings\s+\(enough for 1\.6 hours/);
});

test("the storage example follows Gemini's price change", async () => {
  const before = await open('learn/choosing-a-lifetime/', { site: 'edited', javaScriptEnabled: false });
  expect(await answerOf(before, 'storage')()).toContain('$0.595 instead of $1.20 with no cache');
});

test('paragraphs and headings have space above them', async () => {
  const page = await open('learn/cost-math/', { javaScriptEnabled: false });
  for (const block of ['p + p', 'p + .sl-heading-wrapper']) {
    const first = page.locator(`.sl-markdown-content > ${block}`).first();
    expect(await first.evaluate((element) => getComputedStyle(element).marginTop), block).not.toBe('0px');
  }
});
