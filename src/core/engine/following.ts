/** A platform that follows a maker runs its models under its cache rules, and by default at its prices. */
import { upsert } from './collections.ts';
import type { Following, Lifetime, Maker, Model, Platform, Rates } from './dataset.ts';

export type Host = Platform | Maker;

export const followingOf = (host: Host, model: Model | undefined): Following | undefined =>
  'follows' in host ? host.follows?.find(({ maker }) => maker === model?.provider.id) : undefined;

function without<R extends Rates>(rates: R, lifetimes: Lifetime[]): R {
  const kept = Object.entries(rates.write ?? {}).filter(([lifetime]) => !lifetimes.includes(lifetime));
  return { ...rates, write: rates.write && Object.fromEntries(kept) };
}

const narrowed = new WeakMap<Model, Map<Following, Model>>();

/** The maker's model as the host sells it. Undefined where the host does not follow its maker. */
export function followedOn(host: Host, model: Model | undefined): Model | undefined {
  const following = followingOf(host, model);
  if (!model || !following) return undefined;
  const lifetimes = following.without;
  if (!lifetimes) return model;
  return upsert(
    upsert(narrowed, model, () => new Map()),
    following,
    () => ({
      ...model,
      cards: model.cards.map((card) => ({
        ...without(card, lifetimes),
        tiers: card.tiers?.map((tier) => without(tier, lifetimes)),
      })),
    }),
  );
}
