/** What a log says about its counts outside the counts themselves: a unit, a total, a tier or a row of another kind. */
import { describe, expect, test } from 'vitest';
import { faultsIn, jsonl, read, readWith, stamp, tokensOf } from './support.ts';

const model = 'gpt-5.4';
const CALLS = [
  [1203, 211],
  [3417, 95],
  [2281, 340],
];
const TOKENS = [1203 + 3417 + 2281, 0, 0, 211 + 95 + 340];

const HEADER = 'time,model,input_tokens,output_tokens';
const ROWS = CALLS.map(([input, output], at) => `${stamp(60 * at)},${model},${input},${output}`);
const [A, B, C] = ROWS;
const csv = (...lines) => `${lines.join('\n')}\n`;
const withColumn = (name, cells) => csv(`${HEADER},${name}`, ...ROWS.map((row, at) => `${row},${cells[at]}`));

const request = ([input, output], at, usage = {}) => ({
  time: stamp(60 * at),
  model,
  usage: { prompt_tokens: input, completion_tokens: output, ...usage },
});
const REQUESTS = CALLS.map((call, at) => request(call, at));
const withFields = (fields) => jsonl(...REQUESTS.map((row) => ({ ...row, ...fields })));

async function expectExact(file, options = {}, tokens = TOKENS) {
  const reading = await readWith(options, file);
  expect([faultsIn(reading), tokensOf(reading)]).toEqual([[], tokens]);
  return reading;
}

async function expectNamed(file, cause, options = {}) {
  expect(faultsIn(await readWith(options, file))).toEqual([expect.stringContaining(cause)]);
}

describe('a unit', () => {
  test.each([
    'Token usage in thousands',
    'December usage (000s)',
    "Tokens ('000)",
    'Usage (K tokens)',
    'All figures in MTok',
    'kTok by model',
    'Cost report (millions of tokens)',
    'Thousands of input tokens',
    'Tokens (M)',
    'Counts in K',
    'Usage x1000',
    '"Tokens ×1,000"',
    'Unit,1K tokens',
    'Units:,1000',
    '"In 1,000s"',
    'Tokens and cost in thousands',
    'Prices per 1M tokens; usage in millions',
    '# in thousands',
    'LLM calls (thousands of tokens)',
  ])('in the title %s is named', (title) => expectNamed(csv(title, '', HEADER, ...ROWS), 'may not be single tokens'));

  test.each([
    'Prices in USD per 1M tokens',
    'Rates: $3/MTok',
    'Usage at $2.50 per million tokens',
    'Token usage; cost in thousands of dollars',
    'Cost (000s)',
    'Spend in $000s',
    'Requests in thousands',
    'Budget: 1M tokens',
    'Used 12.5M tokens of 200K tokens a day',
    'Sonnet (1M context)',
    'Top 1000 requests in 1m buckets',
    'Rows: 1000',
    'Thousand Oaks office: millions of users',
    'Exported 2026-12-01T09:00:00.000Z by Kim Tokarev in 2.000s',
    'Unit: tokens',
    'Price for a million tokens: $3',
    'Exact counts; not in thousands',
  ])('is not seen in the title %s', (title) => expectExact(csv(title, HEADER, ...ROWS)));

  test.each(['# Tokens in thousands', 'Note: all counts in thousands,,,', ',,(K tokens),(K tokens)'])(
    'in the line %s of a table is named',
    async (note) => expect(faultsIn(await read(csv(HEADER, note, ...ROWS)))[0]).toContain('may not be single tokens'),
  );

  test("in a column's name is named, even once the column is mapped", async () => {
    await expectNamed(withColumn('Cached tokens (000s)', [0, 2, 1]), 'says "000s"');
    await expectNamed(csv('time,model,Sent (K tokens),output_tokens', ...ROWS), 'says "K tokens"', {
      map: { total_input: 'Sent (K tokens)' },
    });
  });

  test.each(['price_input_mtok', 'cost_per_1k_tokens', 'Users (thousands)'])('is not seen in the column %s', (name) =>
    expectExact(withColumn(name, [2.5, 2.5, 2.5])),
  );

  test('is named before the fractions that it causes', async () => {
    const [first] = faultsIn(await read(csv('In thousands', HEADER, `${stamp(0)},${model},1.2,0.2`)));
    expect(first).toContain('This line says "thousands"');
  });

  test('over a table of something else raises nothing', async () =>
    expect(faultsIn(await read(csv('In thousands', 'region,sales,staff', 'North,120,4')))).toEqual([]));

  test.each([
    ['unit', { unit: 'thousands' }],
    ['units', { units: 'K' }],
    ['token_unit', { token_unit: 'MTok' }],
    ['UnitOfMeasure', { UnitOfMeasure: '1K' }],
    ['unit', { unit: 'THOUSAND_TOKENS' }],
    ['scale', { scale: 1000 }],
    ['meta.unit', { meta: { unit: '000s' } }],
    ['units.input', { units: { input: 'millions', cost: 'USD' } }],
  ])('in the field %s is named until it is ignored: %j', async (name, fields) => {
    await expectNamed(withFields(fields), `--map ignore=${name}`);
    await expectExact(withFields(fields), { ignore: [name] });
  });

  test.each([
    ['a column', withColumn('Unit', ['tokens', 'tokens', 'K tokens'])],
    ['a usage object', jsonl(request(CALLS[0], 0, { unit: 'k' }))],
    ['a count of its own', { model, usage: { input: { count: 12, unit: 'thousands' }, output: { count: 2 } } }],
    ['a document', { unit: 'thousands', rows: REQUESTS }],
    ['a first row', jsonl({ report: 'usage', unit: 'thousands' }, ...REQUESTS)],
  ])('in %s is named', (_, file) => expectNamed(file, 'may not be single tokens'));

  test.each([
    { unit: 'TOKENS' },
    { unit: 'USD per 1M tokens' },
    { unit: '$/MTok' },
    { unit: 'ms' },
    { price_unit: '1M tokens' },
    { pricing: { input: 2.5, unit: 'MTok' } },
    { revenue: { value: 5, unit: 'millions' } },
    { business_unit: 'M' },
    { scale: 2 },
    { rate: { usd: 2, unit: '1M tokens' } },
    { temperature_unit: 'K' },
  ])('is not seen in %j', (fields) => expectExact(withFields(fields)));

  test("is not seen in a row of another measure's own", () =>
    expectExact(jsonl({ metric: 'revenue', value: 5, unit: 'millions' }, ...REQUESTS)));
});

describe('a row labelled as a total', () => {
  const TOTAL = 'Total,,6901,646';

  test('names the column and both sums where a row is missing', async () => {
    const { problems } = await read(csv(HEADER, A, C, TOTAL));
    expect(problems).toMatchObject([{ kind: 'incomplete', line: 4 }]);
    expect(problems[0].message).toContain(
      '6,901 in input_tokens, but its rows add up to 3,484. Some rows may be missing',
    );
  });

  test.each([
    ['on top', [TOTAL, A, C], '3,484'],
    ['with one count', [A, C, 'Total,,,646'], '551'],
    ['with grouped digits', [A, C, 'TOTAL:,,"6,901",646'], '3,484'],
    ['that is abbreviated', [A, C, 'Total,,6.9k,0.6k'], '3,484'],
    ['that is smaller', [A, B, C, 'Total,,4620,306'], 'may be repeated'],
    ['of one group', [A, 'Subtotal,,4620,306', C, 'Subtotal,,2281,340'], '1,203'],
    ['over subtotals that agree', [A, 'Subtotal,,1203,211', C, 'Subtotal,,2281,340', TOTAL], '3,484'],
    ['of the first table', [A, 'Total,,4620,306', HEADER, C, 'Total,,2281,340'], '1,203'],
    ['of round numbers', [`${stamp(0)},${model},2000,100`, 'Total,,3000,200'], '2,000'],
    ['above the second group', ['Subtotal,,4620,306', A, B, 'Subtotal,,3281,', C], '2,281'],
    ['over unlabelled subtotals', [A, B, ',,4620,306', TOTAL], 'unlike the rows that count'],
    ['with no rows', [TOTAL], 'add up to 0'],
  ])('%s is named', (_, lines, cause) => expectNamed(csv(HEADER, ...lines), cause));

  test('is compared in a cache column and in mapped columns', async () => {
    await expectNamed(`${withColumn('cached_tokens', [0, 1024, ''])}${TOTAL},3072\n`, '3,072 in cached_tokens');
    await expectNamed(csv('time,model,a,b', A, C, TOTAL), '6,901 in a', { map: { total_input: 'a', output: 'b' } });
  });

  test.each([
    ['under its rows', [A, B, C, '', TOTAL]],
    ['on top', [TOTAL, A, B, C]],
    ['with subtotals', [A, B, 'Subtotal,,4620,306', C, 'Subtotal,,2281,340', 'Grand total,,6901,646']],
    ['with subtotals on top', [TOTAL, 'Subtotal,,4620,306', A, B, 'Subtotal,,2281,340', C]],
    ['where one row has no subtotal', [A, B, C, 'Total,,5698,435', 'Grand total,,6901,646']],
    ['with unlabelled subtotals', [A, B, ',,4620,306', C, ',,2281,340', TOTAL]],
    ['for each model', [A, B, C, 'Total,gpt-a,3484,551', 'Total,gpt-b,3417,95']],
    ['of each table', [A, B, 'Total,,4620,306', '', HEADER, C, 'Total,,2281,340', TOTAL]],
    ['of the last table only', [A, '', B, C, 'Total,,5698,435']],
    ['of all pages, on each page', [A, TOTAL, HEADER, B, TOTAL, HEADER, C, TOTAL]],
    ['that runs on', [A, 'Total,,1203,211', B, 'Total,,4620,306', C, TOTAL]],
    ['that is abbreviated', [A, B, C, 'Total,,7k,0.6k']],
    ['that is rounded', [A, B, C, 'Total,,6900,650']],
    ['of hidden fractions', [A, B, C, 'Total,,6902,645']],
    ['with no counts', [A, B, C, 'Total,,,-', 'Total,7547']],
  ])('%s raises nothing', (_, lines) => expectExact(csv(HEADER, ...lines)));

  test('may be exact where its rows are abbreviated', () =>
    expectExact(
      csv(HEADER, `${stamp(0)},${model},1.2k,211`, `${stamp(60)},${model},3.4k,95`, 'Total,,4620,306'),
      {},
      [4600, 0, 0, 306],
    ));

  test('follows its columns through tables with other orders', () =>
    expectExact(
      csv(HEADER, A, B, 'time,model,output_tokens,input_tokens', `${stamp(120)},${model},340,2281`, 'Total,,646,6901'),
    ));

  test('is found by a label in any field', async () => {
    const day = (team, input_tokens, output_tokens) => ({
      date: '2026-12-01',
      model,
      team,
      input_tokens,
      output_tokens,
    });
    const [a, b, c] = CALLS.map((call, at) => day(`team-${at}`, ...call));
    const total = day('Total', 6901, 646);
    const table = (...rows) => csv(Object.keys(a).join(), ...rows.map((row) => Object.values(row).join()));
    for (const fileOf of [jsonl, table]) {
      await expectNamed(fileOf(a, c, total), 'labelled as a total');
      await expectExact(fileOf(a, b, day('Subtotal', 4620, 306), c, day('Subtotal', 2281, 340), total));
      await expectExact(fileOf(...CALLS.map((call) => day('Total', ...call))));
    }
  });

  test('leaves out unlabelled subtotals in mapped columns too', () =>
    expectExact(csv('time,model,a,b', A, B, ',,4620,306', C, ',,2281,340', TOTAL), {
      map: { total_input: 'a', output: 'b' },
    }));

  test('is compared quickly where thousands of totals run on', async () => {
    const lines = Array.from({ length: 20_000 }, (_, at) => `${A}\nTotal,,${1203 * (at + 1)},${211 * (at + 1)}`);
    expect(faultsIn(await read(csv(HEADER, ...lines)))).toEqual([]);
  });

  describe('in a field', () => {
    const row = (team, [input_tokens, output_tokens], more = {}) => ({
      model,
      team,
      input_tokens,
      output_tokens,
      ...more,
    });
    const [a, b, c] = CALLS.map((call) => row('search', call));
    const total = row('Total', [6901, 646]);
    const ofGroups = [row('Total', [3484, 551]), row('Total', [3417, 95])];
    const timed = (...rows) => rows.map((each, at) => ({ time: stamp(60 * at), ...each }));

    test.each([
      ['for each group', [a, b, c, ...ofGroups]],
      ['for each group and for all', [a, b, c, ...ofGroups, total]],
      ['on top, with subtotals', [total, a, b, row('Subtotal', [4620, 306]), c, row('Subtotal', CALLS[2])]],
      ['with a time of its own', timed(a, b, c, total)],
    ])('%s is left out', (_, rows) => expectExact(jsonl(...rows)));

    test.each([
      ['on top', [total, a, c]],
      ['that is out of date', [a, b, c, row('Total', [5698, 435])]],
      ['for each group', [a, b, a, c, ...ofGroups]],
      ['with a time of its own', timed(a, c, total)],
      ['of a run that began in another file', timed(a, c, total, b, c, row('Total', [5698, 435]))],
    ])('%s is named until the field is ignored', async (_, rows) => {
      await expectNamed(jsonl(...rows), '--map ignore=team');
      expect(faultsIn(await readWith({ ignore: ['team'] }, jsonl(...rows)))).toEqual([]);
    });

    test('is a request if it is no larger than the others, or has an id', async () => {
      await expectExact(jsonl(a, row('total', [1204, 212]), a), {}, [3610, 0, 0, 634]);
      const twins = [row('tax', CALLS[0], { id: 'req_1' }), row('total', CALLS[0], { id: 'req_2' })];
      await expectExact(jsonl(...twins), {}, [2406, 0, 0, 422]);
    });

    test('of a table may stand above a single row', () => {
      const day = (label, [input, output], name = '') => `2026-12-01,${label},${name},${input},${output}`;
      const [first, ...others] = CALLS.map((call) => day('search', call, model));
      const lines = [day('Subtotal', CALLS[0]), first, day('Subtotal', [5698, 435]), ...others];
      return expectExact(csv('date,team,model,input_tokens,output_tokens', ...lines));
    });

    test('is in doubt if it equals one row by what may be chance', () =>
      expectNamed(jsonl(a, row('total', CALLS[0]), b), 'may be a sum'));
  });

  test('is not compared in other columns', () =>
    expectExact(`${withColumn('latency_ms', [900, 700, 800])}${TOTAL},800\n`));
});

describe('a service tier', () => {
  const servicesIn = ({ records }) => records.map(({ service }) => service);

  test.each([
    ['tier', { tier: 'batch' }, 'batch'],
    ['mode', { mode: 'BATCH' }, 'batch'],
    ['pricing_tier', { pricing_tier: 'flex' }, 'flex'],
    ['requestType', { requestType: 'Batch API' }, 'batch'],
    ['metadata.tier', { metadata: { tier: 'flex' } }, 'flex'],
    ['metadata.is_batch', { metadata: { is_batch: true } }, 'batch'],
    ['accounting.tier', { accounting: { tier: 'batch' } }, 'batch'],
    ['is_batch', { is_batch: 1 }, 'batch'],
    ['batched', { batched: true }, 'batch'],
    ['use_flex', { use_flex: true }, 'flex'],
    ['mode', { mode: 'batch', service_tier: 'default' }, 'batch'],
  ])('in %s is named until it is mapped or ignored: %j', async (name, fields, tier) => {
    const file = withFields(fields);
    await expectNamed(file, `use --map service_tier=${name}. If it is not, use --map ignore=${name}.`);
    expect(servicesIn(await expectExact(file, { map: { service_tier: name } }))).toEqual([tier, tier, tier]);
    expect(servicesIn(await expectExact(file, { ignore: [name] }))).toEqual([undefined, undefined, undefined]);
  });

  test.each([
    ['mode', ['realtime', 'sync', 'batch']],
    ['mode', ['chat', 'single', 'batch']],
    ['endpoint', ['/v1/chat/completions', '/v1/responses', '/v1/batches']],
    ['batched', ['FALSE', '0', 'TRUE']],
  ])('in the column %s leaves the other rows at the standard price', async (name, cells) => {
    const file = withColumn(name, cells);
    await expectNamed(file, `service_tier=${name}`);
    expect(servicesIn(await expectExact(file, { map: { service_tier: name } }))).toEqual([
      undefined,
      undefined,
      'batch',
    ]);
    await expectExact(file, { ignore: [name] });
  });

  test('is named in a late row, and where it is only kept for grouping', () => {
    const rows = Array.from({ length: 700 }, (_, at) => ({ ...request(CALLS[at % 3], at), tier: 'standard' }));
    return expectNamed(jsonl(...rows, { ...request([50, 5], 700), tier: 'batch' }), 'tier is "batch"', {
      keep: ['tier'],
    });
  });

  test.each(['batch', 'is_batch'])('is read from %s: true, unless that is ignored', async (name) => {
    const file = withFields({ [name]: true });
    expect(servicesIn(await expectExact(file))).toEqual(['batch', 'batch', 'batch']);
    expect(servicesIn(await expectExact(file, { ignore: [name] }))).toEqual([undefined, undefined, undefined]);
  });

  test.each([
    { tier: 'pro' },
    { tier: 'free', mode: 'chat' },
    { tier: 'priority', support_tier: 'priority' },
    { plan_tier: 'flex' },
    { customer: { tier: 'flex' } },
    { input: { mode: 'batch' }, outputs: { result: { tier: 'flex' } } },
    { logging: { mode: 'batch' } },
    { display: 'flex', type: 'batch' },
    { batch: 1, batch_size: 1, batched: false },
    { tier: 'batch', service_tier: 'batch' },
    { mode: 'batch', service_tier: 'standard' },
    { tier: 'flex', service_tier: 'default' },
  ])('is not missed in %j', (fields) => expectExact(withFields(fields)));

  test("is not settled by another request's tier in one document", async () => {
    const [first, second, third] = REQUESTS;
    await expectNamed({ data: [{ ...first, tier: 'batch' }, { ...second, service_tier: 'flex' }, third] }, 'data.tier');
    await expectExact({ data: [{ ...first, tier: 'batch', service_tier: 'batch' }, second, third] });
  });

  test("is named in a team's or a user's own row of usage", () =>
    expectNamed({ teams: REQUESTS.map((row) => ({ ...row, tier: 'batch' })) }, 'teams.tier'));

  test('is in doubt where a column named batch numbers the batches', async () => {
    await expectNamed(withColumn('batch', [1, 2, 3]), '--map ignore=batch');
    await expectExact(withColumn('batch', [1, 0, 1]));
    await expectExact(withColumn('batch', [7, 8, 9]));
  });

  test('is not a plan named Flex, or the mode of a row with no usage', async () => {
    await expectExact(withColumn('tier', ['flex', 'free', 'pro']));
    await expectExact(jsonl({ event: 'start', mode: 'batch' }, ...REQUESTS));
  });
});

describe('a cache count on a row of its own', () => {
  test.each([
    ['count', { event: 'cache_hit', count: 8192 }],
    ['value', { metric: 'llm.prompt_cache.read', value: 8192 }],
    ['data.n', { msg: 'Cache hit', data: { n: '8192' } }],
    ['cache_hits', { cache_hits: 8192 }],
    ['cache.read', { cache: { read: 8192 } }],
  ])('in %s is named until it is ignored', async (name, row) => {
    for (const file of [jsonl(row, ...REQUESTS), jsonl(...REQUESTS, row)]) {
      await expectNamed(file, `${name} may count cached tokens`);
      await expectExact(file, { ignore: [name] });
    }
  });

  test('in a table is named', () =>
    expectNamed(
      csv(`${HEADER},event,count`, ...ROWS.map((row) => `${row},call,`), `${stamp(200)},,,,cache_hit,8192`),
      'count may count cached tokens',
    ));

  test('that says "tokens" is named only once', () =>
    expectNamed(jsonl(...REQUESTS, { metric: 'llm.cache_read_tokens', value: 1024 }), 'may count tokens'));

  test('raises nothing where requests have their own', () => {
    const counted = CALLS.map((call, at) => request(call, at, { prompt_tokens_details: { cached_tokens: 1024 } }));
    return expectExact(jsonl({ event: 'cache_hit', count: 8192 }, ...counted), {}, [6901 - 3072, 3072, 0, 646]);
  });

  test.each([
    { event: 'cache_hit', count: 1 },
    { event: 'cache_hit', user: 48_211, latency_ms: 300, bytes: 8192 },
    { event: 'cache_miss', count: 8192 },
    { event: 'session_cache_hit', count: 8192 },
    { event: 'cache_hit', store: 'redis', count: 8192 },
    { http: { cache_hits: 8192 } },
    { cache_hits: 4000, cache_misses: 20 },
    { event: 'cache_hit', key: 'faq:12', count: 300 },
    { event: 'cache_hit', cache: 'embeddings', count: 512 },
  ])('is not seen in %j', (row) => expectExact(jsonl(row, ...REQUESTS)));

  test('raises nothing in a file with no requests', async () =>
    expect(faultsIn(await read(jsonl({ event: 'cache_hit', count: 8192 })))).toEqual([]));
});

describe.each(['thinking', 'reasoning', 'reasoning_tokens'])('a count of %s', (name) => {
  const row = (count, at, total_tokens, more = {}) => ({
    ...request([1000, 200], at, { [name]: count, total_tokens }),
    ...more,
  });

  test('is added where it is larger than the output, or the total has it', async () => {
    await expectExact(jsonl(row(900, 0)), {}, [1000, 0, 0, 1100]);
    await expectExact(jsonl(row(150, 0, 1350)), {}, [1000, 0, 0, 350]);
  });

  test('is named where it is larger than an output that the total says includes it', async () => {
    await expectNamed(jsonl(row(900, 0, 1200)), `--map extra_output=usage.${name}`);
    await expectExact(jsonl(row(900, 0, 1200)), { map: { extra_output: name } }, [1000, 0, 0, 1100]);
  });

  test('is named where only some rows show that it is outside the output', async () => {
    const rows = [row(150, 0), row(900, 1)];
    for (const file of [jsonl(...rows), jsonl(...rows.toReversed())]) {
      await expectNamed(file, `If no output includes it, use --map extra_output=`);
      await expectExact(file, { map: { extra_output: name } }, [2000, 0, 0, 200 + 150 + 200 + 900]);
    }
  });

  test("is not judged by another model's rows, or against a row's own total", async () => {
    await expectExact(jsonl(row(150, 0), row(900, 1, undefined, { model: 'grok-4' })), {}, [2000, 0, 0, 1300]);
    await expectExact(jsonl(row(150, 0, 1200), row(900, 1, 2100)), {}, [2000, 0, 0, 1300]);
  });
});

test('extra_output is added beside a total of only input and output', () =>
  expectExact(
    csv('model,total_input,output,extra_output,total_tokens', `${model},1000,200,150,1200`),
    {},
    [1000, 0, 0, 350],
  ));
