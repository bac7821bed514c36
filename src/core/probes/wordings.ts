/** Whether the way in which a prompt is worded moves its answer. */
import { agrees } from '../agreement/groups';
import { pairsOf, type PairScores } from '../agreement/pairs';
import { seededRandom } from '../random';
import { measureRun, type ScoredSamples } from './run';
import type { ProbeSettings } from './settings';
import { seeksMeaning } from './verdict';

const SHUFFLES = 1999;
const SEED = 1;
const CHANCE = 0.05;
const ROUNDING = 1e-9;

/**
 * `moves`: the wordings differ beyond chance. `holds`: no such difference was found.
 * `unassessed`: the answers could not have shown one.
 */
export const WORDING_VERDICTS = ['moves', 'holds', 'unassessed'] as const;
export type WordingVerdict = (typeof WORDING_VERDICTS)[number];

export interface WordingEffect {
  verdict: WordingVerdict;
  /** How often dealing the same answers out to the wordings at random sets them as far apart. */
  p?: number;
  /** Why the effect is unassessed. */
  lack?: 'answers' | 'meaning' | 'samples';
}

type Reworded = ScoredSamples & { settings: Pick<ProbeSettings, 'rewordings'> };

/** Returns the wording of each usable answer, with 0 for the prompt itself. The wordings take turns. */
export function wordingsOfAnswers({ samples, settings }: Omit<Reworded, 'pairs'>): number[] {
  const count = 1 + (settings.rewordings?.length ?? 0);
  return samples.flatMap(({ status }, index) => (status === 'usable' ? index % count : []));
}

/**
 * Returns 1 for each pair that disagrees, 0 for one that agrees, and null where only the words were
 * compared. An answer echoes the words of its prompt, so they show nothing.
 */
function assessedScores(pairs: PairScores): (number | null)[] {
  const unassessed = new Set(pairs.unassessed);
  return pairs.normalized.map((score, place) =>
    score === null || unassessed.has(place) || !seeksMeaning(pairs.method)
      ? null
      : Number(!agrees(score)),
  );
}

/** Returns how often a shuffle makes the wordings as alike within as they are. */
function shuffledP(wordings: number[], pairs: [number, number][], scores: number[]): number {
  const sizes: number[] = [];
  for (const wording of wordings) sizes[wording] = (sizes[wording] ?? 0) + 1;
  const apart = pairs.flatMap(([a, b], place) =>
    scores[place] ? { a, b, by: scores[place] } : [],
  );
  if (apart.length === 0) return 1;
  const within = (dealt: number[]): number =>
    apart.reduce(
      (sum, { a, b, by }) => (dealt[a] === dealt[b] ? sum + by / sizes[dealt[a]!]! : sum),
      0,
    );
  const observed = within(wordings);
  const random = seededRandom(SEED);
  const dealt = [...wordings];
  let asAlike = 0;
  for (let round = 0; round < SHUFFLES; round++) {
    for (let index = dealt.length - 1; index > 0; index--) {
      const other = Math.floor(random() * (index + 1));
      [dealt[index], dealt[other]] = [dealt[other]!, dealt[index]!];
    }
    if (within(dealt) <= observed + ROUNDING) asAlike++;
  }
  return (asAlike + 1) / (SHUFFLES + 1);
}

/** Tests a run's wordings against each other. A run without rewordings has no result. */
export function wordingEffect(run: Reworded): WordingEffect | undefined {
  const { rewordings = [] } = run.settings;
  if (rewordings.length === 0) return undefined;
  if (measureRun(run).fault) return { verdict: 'unassessed', lack: 'answers' };
  const wordings = wordingsOfAnswers(run);
  const pairs = pairsOf([...wordings.keys()]);
  const scores = assessedScores(run.pairs);
  // An unassessed pair counts as agreeing, so that it is no evidence of a difference.
  const known = scores.map((score) => score ?? 0);
  const p = shuffledP(wordings, pairs, known);
  if (p <= CHANCE) return { verdict: 'moves', p };

  // Nor is it evidence of sameness: every wording must have been compared with the others.
  for (let wording = 0; wording <= rewordings.length; wording++) {
    const across = scores.filter((_, place) => {
      const [a, b] = pairs[place]!;
      return (wordings[a] === wording) !== (wordings[b] === wording);
    });
    if (across.length === 0) return { verdict: 'unassessed', lack: 'answers' };
    if (across.filter((score) => score === null).length * 2 >= across.length)
      return { verdict: 'unassessed', lack: 'meaning' };
  }
  if (scores.every((score) => !score)) return { verdict: 'holds', p };
  // With so few samples, even a wording that always had an answer of its own would pass for chance.
  const alone = pairs.map(([a, b]) => Number((wordings[a] === 0) !== (wordings[b] === 0)));
  const couldShow = shuffledP(wordings, pairs, alone) <= CHANCE;
  return couldShow ? { verdict: 'holds', p } : { verdict: 'unassessed', lack: 'samples', p };
}

export const WORDING_IN_WORDS: Record<WordingVerdict, string> = {
  moves: 'The wording moves the answer',
  holds: 'No effect of the wording found',
  unassessed: 'The effect of the wording was not assessed',
};
