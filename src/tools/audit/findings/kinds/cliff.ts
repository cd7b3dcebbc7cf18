import { tariffFor, tierStart } from '../../../../core/engine/tariff.ts';
import { formatCount } from '../../../../core/text/format.ts';
import { GUIDE } from '../../../../core/text/routes.ts';
import { billRow, termsOf } from '../../price.ts';
import { modelsOf, valuesOf } from '../../wording/rows.ts';
import type { FindingRule } from '../rule.ts';

export const cliff: FindingRule = {
  title: 'Long-context cliff crossed',
  cheaperTariff(row) {
    const { model, tariff } = row.pricing;
    return model && tariff.tier && billRow(row).complete ? tariffFor(model, 0, termsOf(row.traits, row.at)) : undefined;
  },
  words: ({ rows, requests }) => ({
    evidence: `${requests} to ${modelsOf(rows)} reached ${valuesOf(rows, ({ tariff }) => (tariff.tier ? tierStart(tariff.tier) : 0), formatCount)} prompt tokens or more, so every token paid the long-context price.`,
    fix: 'Compact or trim the prompt before it reaches that size. Cached tokens count towards it.',
    links: [{ text: 'Long-context cliffs', route: GUIDE.cliffs }],
  }),
  remedy: { name: 'Stay under the long-context threshold' },
};
