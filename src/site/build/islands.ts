import { resolve } from 'node:path';
import type { AstroIntegration } from 'astro';

/** Vite wraps each `import()` in a kilobyte of code that preloads its imports. Ours have none that are not loaded. */
const plainImports = {
  name: 'plain-imports',
  enforce: 'pre' as const,
  configEnvironment: () => ({ build: { modulePreload: false as const } }),
  load: {
    filter: { id: /vite\/preload-helper\.js$/ },
    handler: (): string => 'export const __vitePreload = (load) => load();',
  },
};

/**
 * Starlight spaces lists with one `:has()` rule that makes Chromium restyle the whole page whenever an element is added
 * anywhere in it. That took most of an edit's time. `prose.css` has a plain rule in its place.
 */
const withoutSlowListRule = {
  postcssPlugin: 'without-slow-list-rule',
  Rule(rule: { selector: string; remove(): void }): void {
    if (/:is\(ol, ul\):has\(> li >/.test(rule.selector)) rule.remove();
  },
};

const SMALL_RENDERER = { '@astrojs/preact/client.js': resolve('src/site/kit/hydrate.ts') };

/** What the calculators need from Astro: `client:needed`, their prices in the page, small scripts and quick styles. */
export const islands = (): AstroIntegration => ({
  name: 'islands',
  hooks: {
    'astro:config:setup': ({ addClientDirective, addMiddleware, updateConfig }) => {
      addClientDirective({ name: 'needed', entrypoint: './src/site/kit/when-needed.ts' });
      addMiddleware({ order: 'pre', entrypoint: new URL('./inline-prices.ts', import.meta.url) });
      const client = { build: { rolldownOptions: { output: { topLevelVar: false } } } };
      const css = { postcss: { plugins: [withoutSlowListRule] } };
      updateConfig({
        vite: { plugins: [plainImports], css, resolve: { alias: SMALL_RENDERER }, environments: { client } },
      });
    },
  },
});
