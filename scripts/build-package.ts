/** Builds what the package ships beside the site: the bundles, their types and their licence notices. */
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';

const node = (...args: string[]): unknown => execFileSync(process.execPath, args, { stdio: 'inherit' });

/** The bundler heads each module with a comment that gives its path. */
function bundledPackages(): Set<string> {
  const code = ['lib/cli', 'lib/library'].flatMap((folder) =>
    readdirSync(folder).map((file) => readFileSync(`${folder}/${file}`, 'utf8')),
  );
  return new Set(code.join('\n').match(/(?<=^\/\/ node_modules\/)(@[\w.-]+\/)?[\w.-]+/gm));
}

function licenceOf(name: string): string {
  const folder = `node_modules/${name}`;
  const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  const { license, author } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
  return `## ${name}\n\n${file ? readFileSync(`${folder}/${file}`, 'utf8') : `${license}, ${author?.name ?? author}\n`}`;
}

rmSync('lib', { recursive: true, force: true });
node('scripts/bundle.ts');
node('node_modules/typescript/bin/tsc', '-p', 'src/library/tsconfig.json');
writeFileSync('lib/NOTICES.md', ['# Bundled software\n', ...[...bundledPackages()].sort().map(licenceOf)].join('\n'));
