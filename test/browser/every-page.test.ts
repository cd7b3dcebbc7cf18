import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { axeViolations, scrollToIslands, useBrowser } from './support/browser.ts';
import { fileIn, ROUTES } from './support/pages.ts';

const open = useBrowser();

/** Gzipped bytes of all that a page loads while it is read from top to bottom. A tool's workers are not counted. */
const PAGE_BUDGET = 95_000;
const SCRIPT_BUDGET = { guide: 25_000, tool: 45_000 };
const TOOLS = ['planner/', 'audit/', 'check/'];

const sideways = (page) => page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
const size = (files) => files.reduce((sum, file) => sum + gzipSync(fileIn('main', file)).length, 0);

describe.each(ROUTES)('/%s', (route) => {
  it('passes axe and fits a 360 px phone in the light theme', async () => {
    const page = await open(route, { width: 360, colorScheme: 'light' });
    expect(await sideways(page)).toBe(0);
    expect(await axeViolations(page)).toEqual([]);
  });

  it('passes axe in the dark theme, and keeps its size budgets', async () => {
    const page = await open(route, { colorScheme: 'dark', wake: false });
    await scrollToIslands(page);
    await page.waitForLoadState('networkidle');
    const loaded = await page.evaluate(() =>
      performance.getEntriesByType('resource').map(({ name }) => new URL(name).pathname),
    );
    const files = [...new Set(loaded)].filter((file) => !file.includes('worker'));
    // Starlight's own scripts are named after the components that hold them.
    const calculators = files.filter((file) => file.endsWith('.js') && !/\.astro_|\/(page|ec)\./.test(file));
    expect(size(calculators)).toBeLessThanOrEqual(SCRIPT_BUDGET[TOOLS.includes(route) ? 'tool' : 'guide']);
    expect(size([route.endsWith('.html') ? route : `${route}index.html`, ...files])).toBeLessThanOrEqual(PAGE_BUDGET);
    expect(await axeViolations(page)).toEqual([]);
  });
});
