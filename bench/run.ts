/** `npm run bench -- [NAME…] [--traces FOLDER] [--recordings FOLDER] [--logs FOLDER]` builds everything, then runs the named benchmarks, or all of them. */
import { spawnSync } from 'node:child_process';
import { availableParallelism, cpus } from 'node:os';
import { parseArgs } from 'node:util';

const TIMINGS = [
  'library',
  'catalogues',
  'start-up',
  'check',
  'plan',
  'examples',
  'audit-gateway',
  'audit-bodies',
  'warehouse',
  'audit-page',
  'rebuild',
  'lighthouse',
];
/** These need real data, from the folder that a flag names. */
const FOLDER_FLAGS: Record<string, 'traces' | 'recordings' | 'logs'> = {
  audit: 'logs',
  'accuracy-planner': 'traces',
  'accuracy-replay': 'traces',
  'accuracy-derived': 'traces',
  'agent-habits': 'traces',
  'accuracy-check': 'recordings',
};

const { values, positionals } = parseArgs({
  options: { traces: { type: 'string' }, recordings: { type: 'string' }, logs: { type: 'string' } },
  allowPositionals: true,
});
const available = [...TIMINGS, ...Object.entries(FOLDER_FLAGS).flatMap(([name, flag]) => (values[flag] ? name : []))];
const unknown = positionals.find((name) => !available.includes(name));
if (unknown) {
  const flag = FOLDER_FLAGS[unknown];
  console.error(
    flag ? `"${unknown}" needs --${flag} FOLDER.` : `There is no benchmark "${unknown}". Use ${available.join(', ')}.`,
  );
  process.exit(2);
}

if (spawnSync('npm run -s build:package', { shell: true, stdio: 'inherit' }).status !== 0) process.exit(1);
console.log(`Node ${process.version}, ${availableParallelism()} cores, ${cpus()[0]?.model}`);
for (const name of positionals.length > 0 ? positionals : available) {
  console.log(`\n## ${name}\n`);
  const flag = FOLDER_FLAGS[name];
  const args = [flag && values[flag]].filter((folder) => folder !== undefined);
  if (spawnSync(process.execPath, [`bench/${name}.ts`, ...args], { stdio: 'inherit' }).status !== 0)
    process.exitCode = 1;
}
