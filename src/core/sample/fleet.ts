import type { Range } from '../episodes/axis';
import { fromRows, type Episode, type Episodes } from '../episodes/columns';
import { ANSWERS_CHANGED, FULL_SCALE } from '../episodes/fields';
import { nextEpisode, type Carry } from '../episodes/from-scores';
import { seededRandom } from '../random';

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
  /** When something really went wrong, as shares of the way through. */
  incidents?: [number, number][];
}

const bump = (at: number, centre: number, width: number): number =>
  Math.exp(-(((at - centre) / width) ** 2));

export const FLEET: Story[] = [
  {
    name: 'support-agent',
    level: (at) => 0.09 + 0.66 * bump(at, 0.36, 0.035) + 0.48 / (1 + Math.exp((0.84 - at) * 26)),
    down: (at) => at > 0.58 && at < 0.6,
    incidents: [
      [0.33, 0.39],
      [0.86, 1],
    ],
  },
  { name: 'code-reviewer', level: (at) => 0.2 + 0.23 * bump(at, 0.62, 0.2) },
  { name: 'ticket-router', level: () => 0.05, wrong: (at) => at > 0.93 },
  { name: 'summariser', level: (at) => 0.08 + 0.02 * Math.sin(at * 12) },
];

/** A stretch whose trend only just passes 45% and then drops, followed by a lone blip. */
const BRUSH = [...Array<number>(9).fill(0.473), 0.02, 0.02, ...Array<number>(18).fill(0.24), 0.47];

/** A breach that nobody was told of, one that flaps around its bound, and a model that went dark. */
export const WATCHED: Story[] = [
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
export function syntheticFleet(
  stories: readonly Story[],
  end: number,
): { name: string; episodes: Episodes; incidents: Range[] }[] {
  return stories.map(({ name, level, jitter, down, wrong, incidents = [] }, seed) => {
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
    const episodeAt = (share: number): number => Math.round(share * LENGTH);
    return {
      name,
      episodes: fromRows(rows),
      incidents: incidents.map(([from, to]) => ({ from: episodeAt(from), to: episodeAt(to) })),
    };
  });
}
