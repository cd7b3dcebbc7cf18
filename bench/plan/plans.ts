/** A plan of each kind that the planner takes, with sizes drawn from a seed. */
import type { PlanFile, PlannedWorkload } from '../../src/tools/planner/budget/plan-file.ts';
import type { Workload } from '../../src/tools/planner/workload.ts';
import { seeded } from '../../test/tools/planner/seeded.ts';

export function plansFor(seed: number): Record<string, PlanFile> {
  const random = seeded(seed);
  const between = (low: number, high: number): number => Math.round(low * (high / low) ** random());
  const planned = (change: Partial<Workload>, model = 'claude-sonnet-5-5'): Omit<PlannedWorkload, 'name'> => ({
    model,
    workload: {
      prefix: between(5000, 40_000),
      input: between(100, 2000),
      output: between(100, 600),
      perDay: between(30, 30_000),
      ...change,
    },
  });
  const counted = (days: number): Workload['traffic'] => ({
    kind: 'hourly',
    counts: Array.from({ length: days * 24 }, () => (random() < 0.3 ? 0 : between(1, 400))),
  });
  const layers = (): Partial<Workload> => ({
    sharedPrefix: between(3000, 15_000),
    keys: between(1000, 1e6),
    skew: 1.1,
  });
  const agent = (turns: number, maxTurns: number): Partial<Workload> => ({
    conversation: { turns, maxTurns, growth: between(700, 2000), pauseShare: 0.2, compactAt: 150_000 },
  });
  const bursts = (): Partial<Workload> => ({
    traffic: { kind: 'bursts', perDay: between(2, 12), minutes: between(5, 60) },
  });
  const planOf = (...workloads: Omit<PlannedWorkload, 'name'>[]): PlanFile => ({
    format: 1,
    workloads: workloads.map((each, index) => ({ ...each, name: `Workload ${index + 1}` })),
  });
  const five = (): PlanFile => ({
    ...planOf(
      planned({ ...layers(), ...agent(12, 60), traffic: counted(7) }),
      planned(bursts(), 'gemini-3.8-flash'),
      planned(agent(60, 300), 'gpt-6.1-sol'),
      planned({ traffic: counted(28) }),
      planned({ ...layers(), traffic: { kind: 'office' } }, 'deepseek-flash'),
    ),
    months: 12,
    monthlyGrowth: 0.05,
  });
  return {
    'One prefix': planOf(planned({})),
    'Bursts that can wait': planOf({ ...planned({ ...bursts(), fanOut: 20 }), canWait: true }),
    'Layers and skewed keys': planOf(planned({ ...layers(), traffic: { kind: 'office' } })),
    'Layers, 28 days of counts': planOf(planned({ ...layers(), keys: 20, skew: 0, traffic: counted(28) })),
    'Layers, a year of counts': planOf(planned({ ...layers(), traffic: counted(365) })),
    'Agent, up to 2,000 turns': planOf(planned(agent(500, 2000), 'gpt-6.1-sol')),
    'Five workloads for a year': five(),
    'Two plans of five workloads': { ...five(), alternative: { workloads: five().workloads } },
  };
}
