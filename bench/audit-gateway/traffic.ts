/** Made-up logs of a gateway, with one short row and one id for each request. */
import { randomUUID } from 'node:crypto';
import { MINUTE, type Time } from '../../src/core/engine/time.ts';
import type { Between } from '../../src/tools/audit/sample.ts';

export interface Request {
  at: Time;
  model: string;
  conversation: string;
  input: number;
  read: number;
  write: number;
  output: number;
}

type NextRequest = (at: Time) => Request;

export interface Traffic {
  files: number;
  header?: string;
  requests(between: Between): NextRequest;
  lineOf(request: Request): string;
}

const SONNET = 'claude-sonnet-5-5';
const LIFETIME = 5 * MINUTE;
const SYSTEM_PROMPT = 6000;

const requestOf = (at: Time, read: number, write: number, between: Between): Request => ({
  at,
  model: SONNET,
  conversation: '',
  input: between(3, 900),
  read,
  write,
  output: between(20, 600),
});

/** 5,000 tenants, far from equally busy. */
function tenants(between: Between): NextRequest {
  const lastUse = new Map<number, Time>();
  return (at) => {
    const tenant = Math.floor(5000 ** (between(0, 9999) / 10_000));
    const prefix = 3000 + 7 * tenant;
    const read = at - (lastUse.get(tenant) ?? 0) < LIFETIME ? prefix : 0;
    lastUse.set(tenant, at);
    return requestOf(at, read, prefix - read, between);
  };
}

/** 2,000 at a time, of 1 to 9 turns each, on two providers' models. */
function chats(between: Between): NextRequest {
  const open: { conversation: string; model: string; size: number; turnsLeft: number; at: Time }[] = [];
  return (at) => {
    const slot = between(0, 1999);
    const model = slot % 3 === 0 ? 'gpt-5.5' : SONNET;
    const chat = open[slot]?.turnsLeft
      ? open[slot]
      : { conversation: randomUUID(), model, size: SYSTEM_PROMPT, turnsLeft: between(1, 9), at };
    const read = at - chat.at < LIFETIME && between(1, 30) > 1 ? chat.size : SYSTEM_PROMPT;
    const size = chat.size + between(100, 1500);
    open[slot] = { ...chat, size, at, turnsLeft: chat.turnsLeft - 1 };
    const request = { ...requestOf(at, read, size - read, between), model, conversation: chat.conversation };
    return model === SONNET ? request : { ...request, input: request.input + request.write, write: 0 };
  };
}

const iso = (at: Time): string => new Date(at).toISOString();

const usageOf = ({ model, input, read, write, output }: Request): object =>
  model === SONNET
    ? { input_tokens: input, cache_read_input_tokens: read, cache_creation_input_tokens: write, output_tokens: output }
    : { prompt_tokens: input + read, prompt_tokens_details: { cached_tokens: read }, completion_tokens: output };

const CSV = {
  header: 'id,time,model,conversation,fresh_input,cache_read,cache_write,output',
  lineOf: ({ at, model, conversation, input, read, write, output }: Request): string =>
    [randomUUID(), iso(at), model, conversation, input, read, write, output].join(),
};

export const TRAFFIC: Record<string, Traffic> = {
  'Tenants, in one JSON Lines file': {
    files: 1,
    requests: tenants,
    lineOf: (request) =>
      JSON.stringify({
        id: `msg_${randomUUID()}`,
        time: iso(request.at),
        model: request.model,
        usage: usageOf(request),
      }),
  },
  'Chats, in ten CSV files': { ...CSV, files: 10, requests: chats },
  'Chats with trace ids, end times and costs, in one JSON Lines file': {
    files: 1,
    requests: chats,
    lineOf: (request) =>
      JSON.stringify({
        request_id: randomUUID(),
        trace_id: randomUUID(),
        session_id: request.conversation,
        start_time: iso(request.at - request.input),
        end_time: iso(request.at + 10 * request.output),
        model: request.model,
        usage: usageOf(request),
        cost: request.output / 1e5,
      }),
  },
  'Every request misses, in one CSV file': {
    ...CSV,
    files: 1,
    requests: (between) => (at) => requestOf(at, 0, between(2000, 90_000), between),
  },
};
