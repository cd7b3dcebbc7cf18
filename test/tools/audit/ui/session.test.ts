import { expect, test } from 'vitest';
import { makersDataset } from '../../../../src/core/catalog/makers-only.ts';
import { Session } from '../../../../src/tools/audit/ui/worker/session.ts';

const row = (id) => ({ id, model: 'claude-sonnet-5-5', usage: { input_tokens: 100, output_tokens: 10 } });
const logOf = (name, ids) => [{ name, file: new Blob(ids.map((id) => `${JSON.stringify(row(id))}\n`)) }];

function audit(session, ids) {
  const sources = ids.map((id) => ({ id, label: '', kind: 'files' }));
  const job = { prices: JSON.stringify(makersDataset), now: Date.parse('2027-01-02'), sources, settings: {} };
  return session.audit(job, () => {});
}

test('the page refuses the source that takes it past its limit, and still audits the others', async () => {
  const session = new Session(3);
  session.add(1, logOf('first.jsonl', ['msg_a', 'msg_b', 'msg_c']));
  expect((await audit(session, [1])).outcome.audit.requests).toBe(3);
  session.add(2, logOf('second.jsonl', ['msg_d']));
  await expect(audit(session, [1, 2])).rejects.toThrow(/The limit is 3 requests.*"cachemath sql"/);
  expect((await audit(session, [1])).outcome.audit.requests).toBe(3);
});

test('the bodies of an earlier source still count against the limit', async () => {
  const session = new Session(3);
  const messages = Array.from({ length: 16 }, (_, turn) => ({ role: turn % 2 ? 'assistant' : 'user', content: 'Hi' }));
  const withBody = { ...row('msg_a'), request: { model: 'claude-sonnet-5-5', messages } };
  session.add(1, [{ name: 'first.jsonl', file: new Blob([JSON.stringify(withBody)]) }]);
  expect((await audit(session, [1])).outcome.audit.requests).toBe(1);
  session.add(2, logOf('second.jsonl', ['msg_b']));
  await expect(audit(session, [1, 2])).rejects.toThrow('The limit is 3 requests');
});
