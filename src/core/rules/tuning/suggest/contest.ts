import { kindOf, type Candidate } from './candidate';
import { Pairs } from './pairs';
import { MOST_FIRING, shareBeyond, tryShape, type Ground } from './search';
import type { Kind, Shape } from './shapes';
import { tradeOffsOnIncidents, type TradeOff } from './trade-offs';

/** The search on one ground, a shape at a time. It keeps only each shape's best settings. */
export class Contest {
  readonly #finalists: Candidate[] = [];
  readonly #pairs: Pairs;
  #eithers: Candidate[] = [];
  #done = 0;

  constructor(
    private readonly ground: Ground,
    private readonly shapes: readonly Shape[],
    private readonly pause: () => Promise<void>,
  ) {
    this.#pairs = new Pairs(ground);
  }

  #useful(candidates: readonly Candidate[]): Candidate[] {
    const mostFiring = shareBeyond(MOST_FIRING, this.ground);
    return candidates.filter((one) => one.caught > 0 && one.shareFiring <= mostFiring);
  }

  /** Goes on until `count` of its shapes have been tried, and then looks for ORs among them. */
  async advanceTo(count: number): Promise<void> {
    for (const shape of this.shapes.slice(this.#done, count)) {
      const tried = this.#useful(await tryShape(shape, this.ground, this.pause));
      this.#finalists.push(...tradeOffsOnIncidents(tried).map(({ candidate }) => candidate));
      this.#pairs.offer(tried);
    }
    this.#done = count;
    const [best] = tradeOffsOnIncidents(this.#finalists);
    this.#eithers = this.#useful(await this.#pairs.best(best?.candidate, this.pause));
  }

  /** Of one kind, or of all. An OR competes with single bounds, since it must earn its place. */
  tradeOffs(kind: Kind = 'either'): TradeOff[] {
    return tradeOffsOnIncidents(
      kind === 'either'
        ? [...this.#finalists, ...this.#eithers]
        : this.#finalists.filter((one) => kindOf(one) === kind),
    );
  }
}
