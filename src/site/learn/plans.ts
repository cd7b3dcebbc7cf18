/** The support bot as the planner sees it, so that a page and the link beside it give one answer. */
import type { Model } from '../../core/engine/dataset.ts';
import { plannerQuery } from '../../tools/planner/link.ts';
import type { ModelPlan } from '../../tools/planner/model-plan.ts';
import { plan } from '../../tools/planner/plan.ts';
import { SUPPORT_BOT } from '../../tools/planner/support-bot.ts';
import type { Workload } from '../../tools/planner/workload.ts';
import { AT } from '../build/build.ts';
import { href } from '../kit/href.ts';

export const botWorkload = (changes: Partial<Workload>): Workload => ({ ...SUPPORT_BOT, ...changes });

export function planOn(model: Model, workload: Workload): ModelPlan {
  const [only] = plan([model], workload, { at: AT }).models;
  if (!only?.best) throw new Error(`${model.id} has no price for ${JSON.stringify(workload)}.`);
  return only;
}

export const plannerLink = (model: Model, workload: Workload): string =>
  href(`planner/${plannerQuery(workload, { model: model.id })}`);
