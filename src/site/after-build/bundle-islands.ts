/**
 * Astro splits the islands' code into some twenty small files for a page. They compress badly, load one after another,
 * and hold code that only other pages use. This joins what one page needs into one file, which is a fifth smaller.
 * An island that loads only when it is used gets a file of its own, with the code that no other island needs.
 */
import { join, posix } from 'node:path';
import { build, type OutputChunk } from 'rolldown';

const ENTRY = 'islands';
const ISLAND = /<astro-island\b[^>]*>/g;

const attribute = (name: string): RegExp => new RegExp(` ${name}="([^"]*)"`);
const read = (tag: string, name: string): string => attribute(name).exec(tag)?.[1] ?? '';
const write = (tag: string, name: string, value: string): string => tag.replace(attribute(name), ` ${name}="${value}"`);
const loadsOnUse = (tag: string): boolean => read(tag, 'opts').includes('on-use');

/** Returns the scripts that it wrote, the page's main one first. */
async function bundle(assets: string, source: string): Promise<OutputChunk[]> {
  const { output } = await build({
    input: { [ENTRY]: ENTRY },
    cwd: assets,
    optimization: { inlineConst: { mode: 'all' } },
    preserveEntrySignatures: 'allow-extension',
    plugins: [
      { name: 'entry', resolveId: (id) => (id === ENTRY ? id : null), load: (id) => (id === ENTRY ? source : null) },
    ],
    output: {
      dir: assets,
      entryFileNames: '[name].[hash].js',
      // The pieces have Astro's hash in their names already.
      chunkFileNames: ({ name }) => `${name.replace(/\..*/, '')}.[hash].js`,
      minify: true,
      comments: false,
      topLevelVar: false,
    },
  });
  return output.filter((file) => file.type === 'chunk');
}

/** Returns a function that points a page's islands at their bundle. Pages with the same islands share one. */
export function islandBundler(assets: string): (html: string) => Promise<string> {
  const bundles = new Map<string, OutputChunk[]>();
  const fileOf = (tag: string, name = 'component-url'): string => join(assets, posix.basename(read(tag, name)));
  const componentOf = (tag: string): string =>
    loadsOnUse(tag)
      ? `export const NAME = () => import(${JSON.stringify(fileOf(tag))});`
      : `export { ${read(tag, 'component-export')} as NAME } from ${JSON.stringify(fileOf(tag))};`;

  return async (html) => {
    const tags = html.match(ISLAND);
    if (!tags) return html;
    const components = [...new Set(tags.map(componentOf))].sort();
    const source = [
      `export { default } from ${JSON.stringify(fileOf(tags[0], 'renderer-url'))};`,
      ...components.map((component, index) => component.replace('NAME', `island${index}`)),
    ].join('\n');
    const scripts = bundles.get(source) ?? (await bundle(assets, source));
    bundles.set(source, scripts);

    const folder = posix.dirname(read(tags[0], 'renderer-url'));
    const addressOf = (script: OutputChunk | undefined): string => {
      if (!script) throw new Error('An island has no script of its own, so it cannot load when it is used.');
      return posix.join(folder, script.fileName);
    };
    return html.replace(ISLAND, (given) => {
      const tag = write(given, 'renderer-url', addressOf(scripts[0]));
      if (loadsOnUse(tag)) {
        return write(tag, 'component-url', addressOf(scripts.find((each) => each.facadeModuleId === fileOf(tag))));
      }
      const named = write(tag, 'component-export', `island${components.indexOf(componentOf(tag))}`);
      return write(named, 'component-url', addressOf(scripts[0]));
    });
  };
}
