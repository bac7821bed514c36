import { scoreOf, tallyOf } from '../score';
import { changesFor, episodesIn, figuresOf, meritOf, type Candidate } from './candidate';
import { replayOn, type Ground } from './search';

const HALVES_A_METRIC = 4;
const HALVES_A_TIMING = 24;
const PAIRS_REPLAYED = 4;

const byMerit = (a: Candidate, b: Candidate): number => b.merit - a.merit;

/** Guesses how an OR does from its halves, which is right unless their firings or gaps overlap. */
function joined(a: Candidate, b: Candidate, covered: number): Candidate | undefined {
  const caughtAt = a.caughtAt.map((at, one) => (at < 0 ? b.caughtAt[one]! : at));
  const caught = caughtAt.reduce((sum, at) => sum + Number(at >= 0), 0);
  if (caught <= Math.max(a.caught, b.caught)) return undefined;
  const counts = { caught, missed: caughtAt.length - caught, false: a.false + b.false };
  const pair = {
    ...a,
    ...counts,
    caughtAt,
    parts: [...a.parts, ...b.parts],
    score: scoreOf(counts),
    firings: a.firings + b.firings,
    // Each half's misfit takes in the incidents that it leaves to the other.
    misfit: Math.max(0, a.misfit + b.misfit - covered),
    steadiness: (a.steadiness * a.caught + b.steadiness * b.caught) / (a.caught + b.caught),
    shareUnknown: Math.max(a.shareUnknown, b.shareUnknown),
  };
  return { ...pair, merit: meritOf(pair, covered) };
}

/**
 * Finds ORs of two bounds on different metrics, each of which catches an incident that the other
 * misses. A rule has one `for` and one `keepFiringFor`, so both halves must share them.
 */
export class Pairs {
  /** By timing, then by metric, then by the number of incidents caught. */
  readonly #halves = new Map<string, Map<string | undefined, Candidate[]>>();
  readonly #replayed = new Map<string, Candidate>();

  constructor(private readonly ground: Ground) {}

  offer(candidates: readonly Candidate[]): void {
    for (const one of candidates) {
      if (one.caught === 0 || one.missed === 0 || one.false > one.caught) continue;
      const timing = `${one.wait} ${one.keep}`;
      const byMetric = this.#halves.get(timing) ?? new Map<string | undefined, Candidate[]>();
      const { column } = one.parts[0]!.shape;
      const halves = byMetric.get(column) ?? [];
      if (!(halves[one.caught] && halves[one.caught]!.merit >= one.merit)) halves[one.caught] = one;
      this.#halves.set(timing, byMetric.set(column, halves));
    }
  }

  #guesses(): Candidate[] {
    const covered = episodesIn(this.ground.placed);
    return [...this.#halves.values()].flatMap((byMetric) => {
      const halves = [...byMetric.values()]
        .flatMap((each) => each.flat().sort(byMerit).slice(0, HALVES_A_METRIC))
        .sort(byMerit)
        .slice(0, HALVES_A_TIMING);
      return halves.flatMap((a, at) =>
        halves
          .slice(at + 1)
          .filter((b) => b.parts[0]!.shape.column !== a.parts[0]!.shape.column)
          .flatMap((b) => joined(a, b, covered) ?? []),
      );
    });
  }

  /** Replays the most promising pairs that might beat `toBeat`, and returns all replayed so far. */
  async best(toBeat: Candidate | undefined, pause: () => Promise<void>): Promise<Candidate[]> {
    const { rule, frame, placed } = this.ground;
    const guesses = this.#guesses().sort(byMerit);
    const bestFit = guesses.reduce((a, b) => (b.score > a!.score ? b : a), guesses[0]);
    for (const guess of [...guesses.slice(0, PAIRS_REPLAYED), bestFit]) {
      if (!guess || (toBeat && guess.score <= toBeat.score && guess.merit <= toBeat.merit))
        continue;
      const changes = changesFor(rule.source, guess);
      const key = JSON.stringify(changes);
      if (this.#replayed.has(key)) continue;
      await pause();
      const { firings } = replayOn(this.ground, changes);
      const { length } = frame.episodes;
      const pair = { ...guess, ...figuresOf(tallyOf(firings, placed, length), placed, length) };
      this.#replayed.set(key, { ...pair, merit: meritOf(pair, episodesIn(placed)) });
    }
    return [...this.#replayed.values()];
  }
}
