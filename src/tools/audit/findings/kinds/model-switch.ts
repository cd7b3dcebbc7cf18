import { GUIDE } from '../../../../core/text/routes.ts';
import { modelsOf } from '../../wording/rows.ts';
import { alsoExpired } from '../phrases.ts';
import type { FindingRule } from '../rule.ts';

export const modelSwitch: FindingRule = {
  title: 'Model switch',
  changesPrefix: true,
  explains: ({ request, previous }) => request.model !== previous.model && !request.traits.afterCompaction,
  words: ({ rows, requests, tokens }) => ({
    evidence: `${requests} moved a conversation to ${modelsOf(rows)}, and paid for ${tokens} again. Each model has its own cache.`,
    doubt: alsoExpired(rows),
    fix: 'Choose the model when a conversation starts. To use another model for one task, give that task to a sub-agent or a new conversation.',
    links: [{ text: 'A change of model or setting', route: GUIDE.settings }],
  }),
  remedy: { name: 'Stay on one model in a conversation', helps: ({ cause }) => !cause?.expired },
};
