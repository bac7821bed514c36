import { ChangeDetector } from '../../src/core/change';

export const QUESTION = 'What is the capital of France?';

/** A model that gives each answer with the chance beside it. */
export const mixOf = (chances) => (random) => {
  let left = random();
  return Object.keys(chances).find((answer) => (left -= chances[answer]) < 0) ?? 'Paris';
};

export const rightAt = (share) => mixOf({ Paris: share, Lyon: 1 - share });

export const FIVE_ANSWERS = mixOf({ Paris: 0.3, Lyon: 0.25, Nice: 0.2, Lille: 0.15, Metz: 0.1 });

/** One run of a series that has a prompt for each of `models`. */
export function runOf(models, random, samples = 5, prompt = QUESTION) {
  return models.map((model, index) => ({
    key: `${index}`,
    title: `Prompt ${index + 1}`,
    prompt,
    answers: Array.from({ length: samples }, () => model(random)),
  }));
}

/** Feeds a detector, and numbers its episodes. */
export class Simulation {
  episode = 0;
  firings = 0;

  constructor(random, { samples = 5, prompt = QUESTION, sharedBy = 1 } = {}) {
    this.detector = new ChangeDetector(undefined, sharedBy);
    Object.assign(this, { random, samples, prompt });
  }

  observe(observations) {
    const was = this.detector.isChanged;
    this.detector.observe(++this.episode, observations);
    if (this.detector.isChanged && !was) this.firings++;
    return this.detector.isChanged;
  }

  /** Returns whether the answers stand changed after each of so many runs. */
  run(count, ...models) {
    return Array.from({ length: count }, () =>
      this.observe(runOf(models, this.random, this.samples, this.prompt)),
    );
  }

  /** Counts the runs until the answers are changed or, if they are, until they have returned. */
  runsUntilFlip(...models) {
    const was = this.detector.isChanged;
    for (let count = 1; count <= 100; count++) if (this.run(1, ...models)[0] !== was) return count;
    return Infinity;
  }
}
