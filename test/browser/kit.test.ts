import { describe, expect, it } from 'vitest';
import { scrollToIslands, siteRoot, useBrowser, wakeIslands } from './support/browser.ts';

const open = useBrowser();
const PAGE = 'learn/cost-math/';
const answer = (page) => expect.poll(() => page.locator('#bot .answer').textContent());
const perDay = (page) => page.locator('#bot-perDay');
const hash = (page) => expect.poll(() => page.evaluate(() => location.hash));

// Uncached, a request is 20,800 tokens at $2 and 400 at $10 per million: $0.0456, or $1.368 over 30 days.
const MONTH_AT = { 1000: '$1,368.00', 3000: '$4,104.00', 6000: '$8,208.00' };

async function reveal(field) {
  await field.evaluate((element) => element.closest('details')?.setAttribute('open', ''));
  return field;
}

describe('before the scripts have loaded', () => {
  async function openHeldBack(route) {
    const { promise, resolve } = Promise.withResolvers();
    const before = (page) => page.route('**/_astro/*.js', (request) => promise.then(() => request.continue()));
    const page = await open(route, { before, wake: false });
    return { page, release: () => Promise.resolve(resolve()).then(() => wakeIslands(page)) };
  }

  it('a number and a choice are used once they do', async () => {
    const { page, release } = await openHeldBack(PAGE);
    await perDay(page).fill('6k');
    await page.locator('#bot-model').selectOption('claude-haiku-4-5');
    await release();
    // Haiku 4.5 has half of Sonnet 5.5's prices.
    await answer(page).toContain(MONTH_AT[3000]);
    await hash(page).toMatch(/bot.model=claude-haiku-4-5.*bot.perDay=6000/);
  });

  it("what is typed wins over the link's value, and the link's other values stay", async () => {
    const { page, release } = await openHeldBack(`${PAGE}#v=1&bot.perDay=1000&bot.model=claude-haiku-4-5`);
    await perDay(page).fill('6000');
    await release();
    await hash(page).toMatch(/bot.model=claude-haiku-4-5.*bot.perDay=6000/);
    expect(await perDay(page).inputValue()).toBe('6000');
  });

  it('text that cannot be read stays in its box, with the reason', async () => {
    const { page, release } = await openHeldBack(PAGE);
    await perDay(page).fill('lots');
    await release();
    await expect.poll(() => page.locator('#bot-perDay-note').innerText()).toMatch(/not a number/);
    expect(await perDay(page).inputValue()).toBe('lots');
  });

  it.each([
    ['', '#bot-perDay'],
    ['planner/', '#plan-perDay'],
  ])('on /%s, a reader who is typing can go on', async (route, field) => {
    const { page, release } = await openHeldBack(route);
    await page.locator(field).fill('5');
    await release();
    await page.keyboard.type('0');
    await hash(page).toMatch(/perDay=50(&|$)/);
  });

  it('a click on a button counts', async () => {
    const { page, release } = await openHeldBack(PAGE);
    await page.locator('#bot').getByRole('button', { name: 'Embed' }).click();
    await release();
    await page.getByLabel('Embed code').waitFor();
  });
});

describe('a calculator that loads on use', () => {
  it('waits while it is read, and takes the first thing that is typed', async () => {
    const page = await open('learn/', { wake: false });
    await scrollToIslands(page);
    await perDay(page).scrollIntoViewIfNeeded();
    await page.waitForLoadState('networkidle');
    expect(await page.locator('astro-island[ssr] #bot').count()).toBe(1);
    await perDay(page).fill('6000');
    await answer(page).toContain(MONTH_AT[6000]);
  });

  it("shows a link's inputs without being touched", async () => {
    const page = await open('learn/#v=1&bot.perDay=1000', { wake: false });
    await answer(page).toContain(MONTH_AT[1000]);
  });
});

describe('history', () => {
  const jump = (page) => page.locator('starlight-toc a').last().click();

  it.each([
    ['after an edit', '1000'],
    ['before any edit', undefined],
  ])('a jump to a heading %s, then an edit, Back and Forward keep that edit', async (_, first) => {
    const page = await open(PAGE);
    if (first) await perDay(page).fill(first);
    await jump(page);
    await perDay(page).fill('6000');
    await hash(page).toContain('bot.perDay=6000');
    for (const move of [() => page.goBack(), () => page.goForward()]) {
      await move();
      await hash(page).toContain('bot.perDay=6000');
      await answer(page).toContain(MONTH_AT[6000]);
    }
  });

  it('a reload at the very moment of a jump keeps the inputs', async () => {
    const page = await open(`${PAGE}#v=1&bot.perDay=1000`);
    await page.evaluate(() => scrollTo(0, 0));
    const atOnce = await page
      .locator('starlight-toc a')
      .last()
      .evaluate((link) => {
        link.click();
        return { hash: location.hash, hasScrolled: scrollY > 0 };
      });
    expect(atOnce).toEqual({ hash: '#v=1&bot.perDay=1000', hasScrolled: true });
  });

  it('Back does not undo a Reset, even after a reload', async () => {
    const page = await open(`${PAGE}#v=1&bot.perDay=1000`);
    await jump(page);
    await page.reload();
    await wakeIslands(page);
    await page.locator('#bot').getByRole('button', { name: 'Reset' }).click();
    await hash(page).toBe('');
    await page.goBack();
    await hash(page).toBe('');
    await answer(page).toContain(MONTH_AT[3000]);
  });

  it('another link in the same tab opens, and Back returns to the inputs before it', async () => {
    const page = await open(PAGE);
    await perDay(page).fill('1000');
    await hash(page).toContain('bot.perDay=1000');
    await page.goto(`${siteRoot()}${PAGE}#v=1&hits.hitRate=10`);
    await answer(page).toContain(MONTH_AT[3000]);
    await page.goBack();
    await answer(page).toContain(MONTH_AT[1000]);
    await hash(page).not.toContain('hits.');
  });
});

describe('a link to an example', () => {
  const top = (page, id) => expect.poll(async () => (await page.locator(id).boundingBox()).y);

  it.each(['#fan-out', '#v=1&fan-out.prefix=30000'])('%s scrolls to it', async (end) => {
    const page = await open(`learn/why-caches-miss/${end}`, { wake: false });
    await top(page, '#fan-out').toSatisfy((y) => y > 0 && y < 300);
  });

  it('scrolls to it from the same page too', async () => {
    const page = await open('learn/why-caches-miss/', { wake: false });
    await page.goto(`${page.url()}#v=1&keys.keys=7`);
    await top(page, '#keys').toSatisfy((y) => y > 0 && y < 300);
    await expect.poll(() => page.locator('#keys-keys').inputValue()).toBe('7');
  });
});

describe('a number box', () => {
  it('steps with the arrow keys, and shows its value in full once left', async () => {
    const page = await open(PAGE);
    await perDay(page).fill('5.9k');
    await perDay(page).blur();
    await expect.poll(() => perDay(page).inputValue()).toBe('5,900');
    await perDay(page).press('ArrowUp');
    await answer(page).toContain(MONTH_AT[6000]);
  });

  it('loses its error when it is hidden, and comes back with its last good value', async () => {
    const page = await open(`${PAGE}#v=1&bot.model=grok-4.7&bot.hitRate=70`);
    const hitRate = page.locator('#bot-hitRate');
    await (await reveal(hitRate)).fill('most');
    await page.locator('#bot .last-good').waitFor();
    await page.locator('#bot-model').selectOption('claude-sonnet-5-5');
    await expect.poll(() => page.locator('#bot :is(.last-good, .problem)').count()).toBe(0);
    await page.locator('#bot-model').selectOption('grok-4.7');
    await expect.poll(() => hitRate.inputValue()).toBe('70');
  });
});

describe('a sentence', () => {
  it('has fields that a finger can hit, within a 360 px screen, whatever they hold', async () => {
    const page = await open(PAGE, { width: 360, hasTouch: true });
    const models = await page.locator('#bot-model option').allTextContents();
    await page.locator('#bot-model').selectOption({ label: models.sort((a, b) => b.length - a.length)[0] });
    await perDay(page).fill('W'.repeat(80));
    await page.locator('#bot-perDay-note').waitFor();
    const card = await page.locator('#bot').boundingBox();
    for (const field of await page.locator('#bot .scenario :is(input, select)').all()) {
      const { x, width, height } = await field.boundingBox();
      expect(x + width).toBeLessThanOrEqual(card.x + card.width);
      expect(Math.min(width, height)).toBeGreaterThanOrEqual(24);
    }
  });

  it('selects a number when it is reached, so that typing replaces it', async () => {
    const page = await open(PAGE);
    await perDay(page).click();
    await page.keyboard.type('1000');
    await answer(page).toContain(MONTH_AT[1000]);
  });

  it('opens its folded inputs when a link changes one, and drops an error that is folded away', async () => {
    const page = await open(`${PAGE}#v=1&bot.output=900`);
    const output = page.locator('#bot-output');
    await output.fill('long');
    await page.locator('#bot .last-good').waitFor();
    await page.locator('#bot .more-inputs summary').click();
    await page.locator('#bot .last-good').waitFor({ state: 'detached' });
    expect(await output.inputValue()).toBe('900');
  });
});

it('adding an element to a calculator does not restyle the whole page', async () => {
  const page = await open(PAGE);
  const browser = page.context().browser();
  await browser.startTracing(page, { categories: ['devtools.timeline'] });
  await page.locator('#bot footer').evaluate((footer) => {
    footer.after(Object.assign(document.createElement('p'), { innerHTML: '<span>More</span>' }));
    return document.body.offsetHeight;
  });
  const restyled = JSON.parse(await browser.stopTracing())
    .traceEvents.filter(({ name }) => name === 'UpdateLayoutTree')
    .map(({ args }) => args.elementCount);
  // The page has over a thousand elements.
  expect(Math.max(...restyled)).toSatisfy((elements) => elements > 0 && elements < 100);
});

describe('without scripts', () => {
  it.each(['', PAGE, 'planner/', 'check/', 'audit/', 'embed/bot/'])('every field of /%s is inactive', async (route) => {
    const page = await open(route, { javaScriptEnabled: false });
    const active = page.locator('astro-island :is(input, select, textarea, button):enabled:visible');
    expect(await active.evaluateAll((controls) => controls.map(({ outerHTML }) => outerHTML.slice(0, 80)))).toEqual([]);
  });

  it('every tab can be read', async () => {
    const page = await open('providers/anthropic/', { javaScriptEnabled: false });
    const panels = 'starlight-tabs:not(details *) [role=tabpanel]';
    expect(await page.locator(panels).count()).toBeGreaterThan(1);
    expect(await page.locator(`${panels}:visible`).count()).toBe(await page.locator(panels).count());
  });
});

it('the home page has a menu on a phone, and no sidebar on a wide screen', async () => {
  const page = await open('', { width: 390 });
  const sidebar = page.locator('#starlight__sidebar');
  await page.getByRole('button', { name: 'Menu' }).click();
  await sidebar.getByRole('link', { name: 'FAQ' }).waitFor();
  await page.setViewportSize({ width: 1280, height: 800 });
  await expect.poll(() => sidebar.isVisible()).toBe(false);
});
