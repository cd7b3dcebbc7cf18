import AxeBuilder from '@axe-core/playwright';
import { afterAll, afterEach, beforeAll, expect, inject } from 'vitest';
import { BUILDS } from './builds.ts';
import { launchChromium } from './chromium.ts';

export const siteRoot = (site = 'main') => inject('sites')[site];

const hasWoken = (island) => expect.poll(() => island.getAttribute('ssr')).toBeNull();

/** Reads the page to its end without using it. Islands that load only on use stay as the build drew them. */
export async function scrollToIslands(page) {
  for (const island of await page.locator('astro-island:not([opts*="on-use"])').all()) {
    await island.evaluate((element) => element.firstElementChild?.scrollIntoView());
    await hasWoken(island);
  }
}

/** Waits until every island responds. */
export async function wakeIslands(page) {
  await scrollToIslands(page);
  for (const island of await page.locator('astro-island[opts*="on-use"]').all()) {
    await island.dispatchEvent('pointerover');
    await hasWoken(island);
  }
  // Preact runs effects after the next paint.
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done, 50))));
}

export async function axeViolations(page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  return violations.map(
    ({ id, nodes }) =>
      `${id}: ${nodes
        .slice(0, 3)
        .map(({ html }) => html.slice(0, 160))
        .join(' | ')}`,
  );
}

/**
 * Call once in a test file. `open` gives a page with a pinned clock and live islands. Every test
 * then fails on a console error, a failed request, or a request to another origin.
 * `before` prepares the page, and `wake: false` leaves its islands alone. `allowsErrors` is for a cut network.
 */
export function useBrowser() {
  let browser = null;
  let faults = [];
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());
  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    const found = faults;
    faults = [];
    expect(found).toEqual([]);
  });

  return async function open(route, { site = 'main', today = BUILDS[site].asOf, width = 1280, ...settings } = {}) {
    const { before, wake = settings.javaScriptEnabled !== false, allowsErrors, ...options } = settings;
    const root = siteRoot(site);
    const address = URL.canParse(route) ? route : root + route;
    const context = await browser.newContext({ viewport: { width, height: 800 }, ...options });
    await context.clock.setFixedTime(`${today}T12:00Z`);
    context.on('request', (request) => {
      const url = request.url();
      if (!url.startsWith(root) && url !== address && !/^(data|blob):/.test(url))
        faults.push(`Request outside the site: ${url}`);
    });
    const page = await context.newPage();
    if (!allowsErrors) {
      page.on('console', (message) => message.type() === 'error' && faults.push(`${route}: ${message.text()}`));
      page.on('pageerror', (error) => faults.push(`${route}: ${error.message}`));
    }
    await before?.(page);
    await page.goto(address, { waitUntil: before ? 'commit' : 'load' });
    if (wake) await wakeIslands(page);
    return page;
  };
}
