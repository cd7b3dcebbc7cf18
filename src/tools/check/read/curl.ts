/** Finds the body and the address in a pasted `curl` command. Nothing is run, and no file is opened. */
import { type Command, forEachChild, parse, type SyntaxNode, type Word, type WordPart } from 'unbash';
import { LARGEST_REQUEST, TOO_LARGE } from './bytes.ts';
import { ShapeError } from './walk.ts';

export interface CurlRequest {
  body: string;
  address?: string;
  /** Variables and commands whose text the paste does not hold. Each stands in the body under its own name. */
  unknowns: string[];
}

/** What is known of the shell's state. */
interface Shell {
  variables: Map<string, string>;
  unknowns: Set<string>;
  /** Characters that variables have put in so far. A few lines that double a variable could fill the memory. */
  substituted: number;
}

/** A command, and the one before it in its pipeline. */
interface PipedCommand {
  command: Command;
  source?: PipedCommand;
}

const DATA_OPTION = /^(?:--(?:data(?:-raw|-binary|-ascii)?|json)(?:=|$)|-[sSLfiNkv]*d)/;
/** In a `jq` program: a string, a variable, or a key without quotes. */
const JQ_PIECE = /"[^"\\]*(?:\\.[^"\\]*)*"|\$\w+|\b[A-Za-z_]\w*(?=\s*:)/g;

function commandsIn(node: SyntaxNode, found: PipedCommand[] = []): PipedCommand[] {
  if (node.type === 'Command') found.push({ command: node });
  else if (node.type !== 'Pipeline') forEachChild(node, (inner) => commandsIn(inner, found));
  else {
    let source: PipedCommand | undefined;
    for (const command of node.commands) {
      source = command.type === 'Command' ? { command, source } : undefined;
      if (source) found.push(source);
    }
  }
  return found;
}

/** Its name may come to stand inside a JSON string, so it loses what would end one. */
function unknown(source: string, shell: Shell): string {
  const name = source.replace(/["\\\s]+/g, ' ');
  shell.unknowns.add(name);
  return name;
}

function substitute(value: string | undefined, shell: Shell): string | undefined {
  shell.substituted += value?.length ?? 0;
  if (shell.substituted > 2 * LARGEST_REQUEST) throw new ShapeError(TOO_LARGE);
  return value;
}

function expand(part: WordPart, shell: Shell): string {
  switch (part.type) {
    case 'DoubleQuoted':
    case 'LocaleString':
      return expandAll(part.parts, shell);
    case 'SimpleExpansion':
    case 'ParameterExpansion':
      return substitute(shell.variables.get(part.text.replace(/[${}]/g, '')), shell) ?? unknown(part.text, shell);
    case 'CommandExpansion':
      return outputOf(part.script && commandsIn(part.script).at(-1), shell)?.trimEnd() ?? unknown(part.text, shell);
    default:
      return 'value' in part ? part.value : part.text;
  }
}

const expandAll = (parts: readonly WordPart[], shell: Shell): string =>
  parts.map((part) => expand(part, shell)).join('');

const wordText = ({ parts, value }: Word, shell: Shell): string => (parts ? expandAll(parts, shell) : value);

const argumentsOf = ({ args }: Command, shell: Shell): string[] =>
  args.map((argument) => (argument.type === 'Word' ? wordText(argument, shell) : argument.text));

function inputOf({ command, source }: PipedCommand, shell: Shell): string | undefined {
  for (const redirect of command.redirects) {
    if (redirect.type === 'HereString') return redirect.target && wordText(redirect.target, shell);
    if (redirect.type !== 'HereDoc') continue;
    const { parts, text } = redirect.body;
    return parts ? expandAll(parts, shell) : text;
  }
  return outputOf(source, shell);
}

/** Only a program that is an object with variables in it, which is how a body is built safely in a shell. */
function jqOutput(args: string[], shell: Shell): string | undefined {
  const values = new Map<string, string>();
  let program: string | undefined;
  for (let index = 0; index < args.length; index++) {
    const [option = '', name, value = ''] = args.slice(index, index + 3);
    if (option === '--arg') values.set(`$${name}`, JSON.stringify(value));
    if (option === '--rawfile') values.set(`$${name}`, JSON.stringify(unknown(`$(cat ${value})`, shell)));
    if (option === '--argjson') values.set(`$${name}`, value);
    if (/^--(arg|argjson|rawfile|slurpfile)$/.test(option)) index += 2;
    else if (/^\s*\{/.test(option)) program ??= option;
  }
  return program?.replace(JQ_PIECE, (piece) => {
    if (piece.startsWith('"')) return piece;
    return (
      substitute(values.get(piece), shell) ?? JSON.stringify(piece.startsWith('$') ? unknown(piece, shell) : piece)
    );
  });
}

function outputOf(piped: PipedCommand | undefined, shell: Shell): string | undefined {
  if (!piped) return undefined;
  const args = argumentsOf(piped.command, shell);
  switch (piped.command.name?.value) {
    case 'echo':
    case 'printf':
      return args.at(-1);
    case 'cat':
      return args.length === 0 ? inputOf(piped, shell) : undefined;
    case 'jq':
      return jqOutput(args, shell);
    default:
      return undefined;
  }
}

function assign({ prefix, args }: Command, shell: Shell): void {
  for (const node of [...prefix, ...args]) {
    if (node.type === 'Assignment' && node.value.type === 'Word')
      shell.variables.set(node.name, wordText(node.value, shell));
  }
}

function bodyOf(curl: PipedCommand, args: string[], shell: Shell): string {
  const index = args.findIndex((argument) => DATA_OPTION.test(argument));
  if (index === -1) throw new ShapeError('This curl command sends no body: it has no -d, --data or --json option.');
  const data = args[index]?.replace(DATA_OPTION, '') || (args[index + 1] ?? '');
  if (!data.startsWith('@')) return data;
  const input = data === '@-' ? inputOf(curl, shell) : undefined;
  if (input !== undefined) return input;
  const place = data === '@-' ? 'a file or another program' : `the file ${data.slice(1, 80)}`;
  throw new ShapeError(`This curl command reads its body from ${place}. Give that body instead.`);
}

const NO_PLAIN_CURL =
  'No command of this script starts with curl. Take curl out of any `$(…)` or `sudo`, or give only the JSON body.';

/** Throws a `ShapeError` that names the cause. */
export function curlRequestIn(script: string): CurlRequest {
  const tree = parse(script);
  const [error] = tree.errors ?? [];
  if (error) throw new ShapeError(`A shell could not read this command: ${error.message}. Give only the JSON body.`);
  const commands = commandsIn(tree);
  const [curl, another] = commands.filter(({ command }) => /(^|\/)curl(\.exe)?$/.test(command.name?.value ?? ''));
  if (!curl) throw new ShapeError(NO_PLAIN_CURL);
  if (another) throw new ShapeError('This has more than one curl command. Give one request at a time.');

  const shell: Shell = { variables: new Map(), unknowns: new Set(), substituted: 0 };
  for (const { command } of commands.slice(0, commands.indexOf(curl))) assign(command, shell);
  const args = argumentsOf(curl.command, shell);
  const body = bodyOf(curl, args, shell);
  const address = args.find((argument) => /^https?:\/\//.test(argument));
  return { body, address, unknowns: [...shell.unknowns].filter((name) => body.includes(name)) };
}
