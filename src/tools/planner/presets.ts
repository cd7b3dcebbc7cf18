import { USUAL_SKEW } from './arrivals/key-bands.ts';
import { SUPPORT_BOT } from './support-bot.ts';
import type { Workload } from './workload.ts';

export interface Preset {
  id: string;
  name: string;
  workload: Workload;
  /** Whether the work can go through a batch tier or wait for off-peak hours. */
  canWait?: boolean;
}

export const PRESETS: [Preset, ...Preset[]] = [
  {
    id: 'support-bot',
    name: 'Support bot',
    workload: SUPPORT_BOT,
  },
  {
    id: 'chat',
    name: 'Chat',
    workload: { prefix: 3000, input: 150, output: 450, perDay: 1000, conversation: { turns: 8, pauseMinutes: 2 } },
  },
  {
    id: 'coding-agent',
    name: 'Coding agent',
    // Means, not medians: a few large tool results make up much of the growth.
    workload: {
      prefix: 18_000,
      input: 17_000,
      output: 680,
      perDay: 20,
      traffic: { kind: 'office' },
      conversation: {
        turns: 59,
        growth: 1300,
        pauseShare: 0.11,
        pauseMinutes: 2.2,
        editShare: 0.01,
        compactAt: 155_000,
      },
    },
  },
  {
    id: 'document-qa',
    name: 'Document Q&A',
    workload: {
      prefix: 80_000,
      input: 200,
      output: 500,
      perDay: 600,
      keys: 10,
      skew: USUAL_SKEW,
      traffic: { kind: 'office' },
    },
  },
  {
    id: 'batch-job',
    name: 'Batch job',
    workload: {
      prefix: 6000,
      input: 1500,
      output: 200,
      perDay: 20_000,
      fanOut: 50,
      traffic: { kind: 'hourly', counts: Array.from({ length: 24 }, (_, hour) => (hour === 2 ? 20_000 : 0)) },
    },
    canWait: true,
  },
  {
    id: 'low-traffic',
    name: 'Low traffic',
    workload: { ...SUPPORT_BOT, perDay: 40 },
  },
  {
    id: 'many-tenants',
    name: 'Many tenants',
    workload: { ...SUPPORT_BOT, keys: 500, skew: USUAL_SKEW },
  },
];

/** By id. They are apart from the presets because only the build writes them, so no script carries them. */
export const PRESET_DESCRIPTIONS: Record<string, string> = {
  'support-bot': 'One long set of instructions, and a short question on each request.',
  chat: 'Conversations that grow, with a person typing between turns.',
  'coding-agent': 'Long tool loops, with a pause now and then. The figures are from public agent logs.',
  'document-qa': 'Short questions about a few large documents, each with its own cache. Some are far more popular.',
  'batch-job': 'One run a night, 50 requests at a time. The results can wait.',
  'low-traffic': 'An internal tool that is called a few dozen times a day.',
  'many-tenants':
    'The support bot, with a prefix of its own for each of 500 customers. A few of them send most of the traffic.',
};
