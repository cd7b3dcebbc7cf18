import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { readRequest } from '../../../src/tools/check/read/request.ts';
import { chat, check, claude, LONG, marked, promptFrom, system, user } from './support.ts';

const URL = 'https://api.anthropic.com/v1/messages';
const body = claude({ system: [marked(`It's "$5" a\\b \`day\`.\n${LONG}`)] });
const json = JSON.stringify(body);
const singleQuoted = (text, quote = `'\\''`) => `'${text.replaceAll("'", quote)}'`;
const doubleQuoted = (text) => `"${text.replace(/["$`\\]/g, '\\$&')}"`;
const curl = `curl ${URL} \\\n  -H "x-api-key: $KEY" \\\n `;

describe('a curl command', () => {
  test.each([
    ['single quotes', `${curl} -d ${singleQuoted(json)}`],
    ["Python's quoting", `${curl} --data ${singleQuoted(json, `'"'"'`)}`],
    ['double quotes', `${curl} --json ${doubleQuoted(json)}`],
    ["a browser's quoting", `${curl} --data-raw $'${json.replace(/['\\]/g, '\\$&')}'`],
    ['no space after the option', `curl -sd${singleQuoted(json)} ${URL}`],
    ["a terminal's signs", `$ ${curl.replaceAll('\n', '\n> ')} -d ${singleQuoted(json)}`],
    ['Windows line endings', `${curl} -d ${singleQuoted(JSON.stringify(body, null, 2))}`.replaceAll('\n', '\r\n')],
    ['a Markdown fence', `\`\`\`sh\n# Ask\n${curl} -d ${singleQuoted(json)} | jq .usage\n\`\`\`\n`],
    ['a user and a host', `me@laptop:~/app$ ${curl} -d ${singleQuoted(json)}`],
    ['carets', `${curl.replaceAll('\\', '^')} -d ${doubleQuoted(json)}`],
    ['a here-document', `${curl} -d @- <<'EOF'\n${json}\nEOF`],
    ['a variable', `export BODY=${singleQuoted(json)}\n${curl} -d "$BODY"`],
    ['a substitution', `${curl} -d "$(cat <<'EOF'\n${json}\nEOF\n)"`],
    ['echo', `echo ${singleQuoted(json)} | ${curl} --data-binary @-`],
    [
      'jq with its text',
      `jq -n --arg rules ${singleQuoted(body.system[0].text)} '{ model: "${body.model}", system: [{ type: "text", text: $rules, cache_control: { type: "ephemeral" } }], messages: [{ role: "user", content: "Why?" }] }' | ${curl} -d @-`,
    ],
  ])('with %s is the same request as its body', (_, command) => {
    expect(check(body, command)).toMatchObject({ hit: 'full', path: null, certain: true, kinds: [] });
  });

  test.each([
    [
      'https://generativelanguage.googleapis.com/v1beta/models/gemini-3.8-flash:generateContent?key=k',
      { contents: 'Hi' },
      'gemini-3.8-flash',
    ],
    [
      'https://bedrock-runtime.us-east-1.amazonaws.com/model/us.anthropic.claude-haiku-4-5-20251001-v1%3A0/converse',
      { messages: [user([{ text: 'Hi' }])] },
      'claude-haiku-4-5',
    ],
  ])('takes its model from %s', (address, request, id) => {
    expect(check(`curl '${address}' -d '${JSON.stringify(request)}'`).model.id).toBe(id);
  });

  test('that reads another file than the one before it is a miss, and the finding names the file', () => {
    const reading = (file) =>
      `jq -n --rawfile rules ${file} '{ model: "${body.model}", system: [{ type: "text", text: $rules, cache_control: { type: "ephemeral" } }], messages: [{ role: "user", content: "Why?" }] }' | ${curl} -d @-`;
    expect(check(reading('shop.txt'), reading('bank.txt')).hit).toBe('none');
    expect(check(reading('shop.txt'), reading('shop.txt')).findings[0].detail).toContain('shop.txt');
  });

  test.each(['anthropic/marked', 'openai/explicit', 'gemini/implicit'])(
    'from the guide, %s, is judged without the file that it reads, and is not priced',
    (name) => {
      const command = readFileSync(`src/samples/${name}.sh`, 'utf8');
      const report = check(command, command);
      expect(report).toMatchObject({ hit: 'full', certain: false, isMiss: false, kinds: ['unseen-content'] });
      expect([report.model === undefined, report.costBasis]).toEqual([false, undefined]);
    },
  );
});

test.each([
  ['a string', JSON.stringify(json)],
  ["boto3's parameters", { modelId: body.model, body: JSON.stringify({ ...body, model: undefined }) }],
  ['a log row', { url: URL, request: { body: json } }],
  ['a fence', `\`\`\`json\n${json}\n\`\`\``],
])('a body inside %s is read', (_, pasted) => {
  expect(check(body, pasted)).toMatchObject({ hit: 'full', path: null, certain: true });
});

test.each([
  [`curl ${URL}`, 'sends no body'],
  [`curl ${URL} -d @request.json`, 'from the file request.json'],
  [`curl ${URL} -d '{"model": "a"`, 'A shell could not read'],
  [`curl ${URL} -d '{"model": a}'`, 'In the body of the curl command: Invalid JSON'],
  [`curl ${URL} -d "{\\"messages\\": $TURNS}"`, 'builds this body from $TURNS'],
  [`curl ${URL} -d '{}'\ncurl ${URL} -d '{}'`, 'one request at a time'],
  [
    `client.messages.create(model="claude-sonnet-5-5", messages=[{"role": "user", "content": "${LONG}"}])`,
    'json.dumps',
  ],
  [
    `import OpenAI from 'openai';\nconst reply = await client.responses.create({\n  model: 'gpt-5.4',\n  input,\n});`,
    'This is code',
  ],
  [JSON.stringify([body, body]), 'one request at a time'],
  [`${json}\n${json}\n`, 'the whole log to the audit'],
  [`A=aaaa\n${'A=$A$A\n'.repeat(40)}curl ${URL} -d "$A"`, '32 MB'],
  ['MessageCreateParams params = MessageCreateParams.builder().build();', 'This is code'],
  ['aws bedrock-runtime converse --model-id a --messages []', 'This is code'],
  ['response = client.chat.completions.create(**request)', 'This is code'],
  ['const { text } = await generateText({ model, prompt });', 'This is code'],
  [`Here is my call:\nclient.messages.create(model="a", messages=turns)`, 'This is code'],
  [`SYSTEM = """${LONG}"""\nclient.messages.create(**request)`, 'This is code'],
  [`export function ask() {\n${'  log();\n'.repeat(20)}  return client.messages.create(request);\n}`, 'This is code'],
  [`[SystemMessage(content="${LONG}"), HumanMessage(content="Why?")]`, 'This is code'],
  [`model: claude-sonnet-5-5\nsystem: ${LONG}\nmessages:\n  - role: user\n    content: Why?`, 'YAML'],
  [`sudo curl ${URL} -d '{}'`, 'starts with curl'],
  [json.slice(1, -1), 'Give only the JSON body'],
  [`DEBUG:anthropic:Request options: ${json}`, 'Give only the JSON body'],
  [`POST /v1/messages HTTP/1.1\nHost: example.com\n\n${JSON.stringify(body, null, 2)}`, 'Give only the JSON body'],
])('paste %$ is refused with its cause', (pasted, problem) => {
  expect(readRequest(pasted).problem).toContain(problem);
});

test.each([
  `Use curl to test the endpoint. ${LONG}`,
  `Model: X200\nInput: 220 V\n${LONG}`,
  `# Role\nYou help with our SDK.\n${`${'Be kind.\n'.repeat(20)}`}client.messages.create(model="a", messages=turns)`,
  `with care, answer the question. ${LONG}`,
])('prompt %$ only looks like a command or code', (pasted) => {
  expect(promptFrom(pasted).shape).toBe('plain');
});

const cached = { providerOptions: { anthropic: { cacheControl: { type: 'ephemeral' } } } };
test.each([
  ['LiteLLM', chat('claude-sonnet-5-5', 'Why?', { cache_control_injection_points: [{ location: 'message' }] })],
  ['the AI SDK', { model: 'anthropic/claude-sonnet-5.5', messages: [{ ...system(LONG), ...cached }] }],
  ['the AI SDK', { messages: [user([{ type: 'text', text: LONG, ...cached }])] }],
  ['the AI SDK', { model: 'openai/gpt-5.4', system: LONG, prompt: 'Why?', maxOutputTokens: 5 }],
  ['LangChain', [{ type: 'human', content: 'Why?' }]],
  ['Pydantic AI', { messages: [{ kind: 'request', parts: [{ part_kind: 'user-prompt', content: 'Why?' }] }] }],
  ['a gateway', chat('anthropic/claude-sonnet-5.5', 'Why?', { providerOptions: { gateway: { caching: 'auto' } } })],
])('arguments to %s are not judged as a request', (name, request) => {
  expect(readRequest(JSON.stringify(request)).problem).toMatch(
    new RegExp(`arguments to ${name}.*not the request as sent`),
  );
});

test("a tool's own input may use a framework's words", () => {
  const call = { type: 'tool_use', id: 't', name: 'find', input: { providerOptions: 1, type: 'human' } };
  expect(promptFrom(claude({ messages: [{ role: 'assistant', content: [call] }] })).shape).toBe('messages');
});
