import { fromRows, valueAt, type Episode, type Episodes } from '../../src/core/episodes/columns';
import { ANSWERS_CHANGED, FIELD_NAMES, FULL_SCALE } from '../../src/core/episodes/fields';
import { nextEpisode, type Carry } from '../../src/core/episodes/from-scores';
import { seededRandom } from '../../src/core/random';
import { unwatchedTask } from '../../src/core/task';
import { emptySeries } from '../../src/io/storage/chunks';
import { writeSeries } from '../../src/workspace/series';

const LENGTH = 576;
const STEP_MS = 5 * 60_000;

interface Story {
  name: string;
  /** The typical CI, as a fraction, at a share of the way through. */
  level: (at: number) => number;
  /** Absent for the usual noise. */
  jitter?: number;
  down?: (at: number) => boolean;
  wrong?: (at: number) => boolean;
}

const bump = (at: number, centre: number, width: number): number =>
  Math.exp(-(((at - centre) / width) ** 2));

const FLEET: Story[] = [
  {
    name: 'support-agent',
    level: (at) => 0.09 + 0.66 * bump(at, 0.36, 0.035) + 0.48 / (1 + Math.exp((0.84 - at) * 26)),
    down: (at) => at > 0.58 && at < 0.6,
  },
  { name: 'code-reviewer', level: (at) => 0.2 + 0.23 * bump(at, 0.62, 0.2) },
  { name: 'ticket-router', level: () => 0.05, wrong: (at) => at > 0.93 },
  { name: 'summariser', level: (at) => 0.08 + 0.02 * Math.sin(at * 12) },
];

/** A stretch whose trend only just passes 45% and then drops, followed by a lone blip. */
const BRUSH = [...Array<number>(9).fill(0.473), 0.02, 0.02, ...Array<number>(18).fill(0.24), 0.47];

/** A breach that nobody was told of, one that flaps around its bound, and a model that went dark. */
const WATCHED: Story[] = [
  {
    name: 'checkout-assistant',
    level: (at) => 0.07 + 0.74 * bump(at, 0.76, 0.05) ** 0.5,
    jitter: 0.01,
  },
  {
    name: 'faq-bot',
    level: (at) => (at > 0.62 ? (BRUSH[Math.round(at * (LENGTH - 1)) % 48] ?? 0.24) : 0.24),
    jitter: 0.01,
  },
  { name: 'translator', level: () => 0.1, down: (at) => at > 0.94 },
];

/** Two made-up days of made-up services, ending at `end`. */
function syntheticFleet(
  stories: readonly Story[],
  end: number,
): { name: string; episodes: Episodes }[] {
  return stories.map(({ name, level, jitter, down, wrong }, seed) => {
    const random = seededRandom(seed + 1);
    const noise = (): number => random() + random() + random() - 1.5;
    let carry: Carry = { ghostStreak: 0 };
    const rows = Array.from({ length: LENGTH }, (_, index): Episode => {
      const at = index / (LENGTH - 1);
      const fraction = Math.min(
        1,
        Math.max(0, level(at) + noise() * (jitter ?? 0.03 + level(at) * 0.14)),
      );
      const ci = Math.round(fraction * FULL_SCALE);
      const next = nextEpisode(
        carry,
        down?.(at) ? { fault: 'failed' } : { ci, offTarget: wrong?.(at) ?? false },
      );
      carry = next.carry;
      return {
        time: Math.floor(end / STEP_MS) * STEP_MS - (LENGTH - 1 - index) * STEP_MS,
        ...next.episode,
        ...(wrong && { [ANSWERS_CHANGED]: Number(wrong(at)) }),
        latency_ms: down?.(at) ? undefined : Math.round(620 + fraction * 1500 + noise() * 180),
      };
    });
    return { name, episodes: fromRows(rows) };
  });
}

/** The fleet as a file to import. */
export function fleetCsv(): string {
  const fleet = syntheticFleet(FLEET, Date.now());
  const names = [...new Set(fleet.flatMap(({ episodes }) => [...episodes.columns.keys()]))];
  const rows = fleet.flatMap(({ name, episodes }) =>
    Array.from({ length: LENGTH }, (_, at) => [
      name,
      ...names.map((column) => valueAt(episodes, column, at)),
    ]),
  );
  return [['node', ...names], ...rows].map((row) => row.join()).join('\n');
}

/** Adds the fleets that an earlier release's sample held. The watched one raises live firings. */
export async function addSampleFleets(workspace): Promise<void> {
  const createdAt = workspace.now();
  for (const [id, stories, watchedFrom] of [
    ['sample-watched', WATCHED, 0],
    ['sample-fleet', FLEET, undefined],
  ]) {
    const dataset = { id, name: id, origin: 'import', createdAt, sample: true, synthetic: true };
    await workspace.store.transact((draft) => draft.put('datasets', dataset));
    const writes = syntheticFleet(stories, createdAt).map(({ name, episodes }, position) => ({
      episodes,
      series: {
        ...emptySeries({ id: name, datasetId: id, name, position, computed: FIELD_NAMES }),
        watchedFrom,
      },
    }));
    await writeSeries(workspace, writes, unwatchedTask());
  }
}
