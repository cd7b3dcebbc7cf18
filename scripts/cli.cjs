// Runs the command line from a checkout at the installed one's speed: it is bundled again only
// when a source or a price has changed. Plain CommonJS, which starts soonest.
const { readdirSync, statSync } = require('node:fs');

const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const bundled = modified('lib/cli/main.js');
const isNewer = (folder) =>
  ['.', ...readdirSync(folder, { recursive: true })].some((name) => modified(`${folder}/${name}`) >= bundled);

if (['data', 'src', 'scripts'].some(isNewer)) {
  const { spawnSync } = require('node:child_process');
  const { status } = spawnSync(process.execPath, ['scripts/bundle.ts'], { stdio: ['ignore', 'ignore', 'inherit'] });
  if (status !== 0) process.exit(status ?? 1);
}
// npm runs scripts in the project's root, but paths on the command line are the user's.
process.chdir(process.env.INIT_CWD ?? '.');
require('../lib/cli/main.js');
