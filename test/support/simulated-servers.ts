/** Made-up servers for the canary, whose log probabilities are noisy and come from several backends. */
import { advanceCanary, CANARY_PROMPTS, newCanary, readingOf } from '../../src/core/canary';

const VOCABULARY = 40;

export const normal = (random) =>
  Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());

/** A model is a list of logits for each prompt. They crowd at the end of the top 20, as real ones do. */
export const modelOf = (random) =>
  CANARY_PROMPTS.map(() =>
    Array.from({ length: VOCABULARY }, (_, rank) => -1.2 * Math.log(rank + 1) + normal(random) / 4),
  );

/** Moves each logit by a normal amount whose mean size is `by`. */
const moved = (logits, by, random) => logits.map((logit) => logit + 1.25 * by * normal(random));

export const shifted = (model, by, random) => model.map((logits) => moved(logits, by, random));

export function topTokens(logits, noise, random, top = 20) {
  const noisy = moved(logits, noise, random);
  const total = Math.log(noisy.reduce((sum, logit) => sum + Math.exp(logit), 0));
  return noisy
    .map((logit, token): [string, number] => [`t${token}`, logit - total])
    .sort(([, a], [, b]) => b - a)
    .slice(0, top);
}

/** Returns a function that takes one round of `model`, served as the options say. */
export function serve(model, random, options = {}) {
  const { noise = 0, shares = [1], perRound = false, lost = 0, outages = 0, load = 0 } = options;
  const { top = () => 20, offset = 0 } = options;
  const backends = shares.map((_, index) => (index ? shifted(model, 0.3, random) : model));
  const pick = () => {
    let left = random();
    return backends[shares.findIndex((share) => (left -= share) < 0)] ?? model;
  };
  return () => {
    const [ofRound, isDown] = [pick(), random() < outages];
    const level = noise * Math.exp(load * normal(random));
    return CANARY_PROMPTS.map((_, prompt) => {
      if (isDown || random() < lost) return null;
      const logits = (perRound ? ofRound : pick())[prompt];
      const [first, ...rest] = logits;
      const swayed = [first + offset * normal(random), ...rest];
      return readingOf(topTokens(swayed, level, random, top(random)));
    });
  };
}

/** Feeds a canary, and numbers its episodes. */
export class CanarySimulation {
  state = newCanary();
  episode = 0;
  firings = 0;

  run(server, rounds = 1) {
    for (let round = 0; round < rounds; round++) {
      const wasChanged = this.state.change;
      this.state = advanceCanary(this.state, server(), ++this.episode).state;
      if (this.state.change && !wasChanged) this.firings++;
    }
    return this;
  }

  /** Returns the rounds until the state is as wanted, or Infinity after `most`. */
  roundsUntil(server, isChanged, most = 30) {
    for (let rounds = 1; rounds <= most; rounds++)
      if (Boolean(this.run(server).state.change) === isChanged) return rounds;
    return Infinity;
  }
}
