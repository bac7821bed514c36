import { scorePairs } from '../../src/core/agreement/pairs';
import { compareSides } from '../../src/core/comparison';
import { samplesOf } from '../../src/core/formats/scoring/recorded-samples';

const FAILED = { status: 'failed', text: '', cutOff: false, latencyMs: 5, used: { changes: [] } };

/** A row has its `responses`, among which null is a request that failed. */
const sideOf = (name, rows) => ({
  name,
  settings: {},
  rows: rows.map(({ responses, ...row }) => ({
    ...row,
    samples: responses.map((one) => (one === null ? FAILED : samplesOf({ responses: [one] })[0])),
  })),
});

export const compareRows = (before, after) =>
  compareSides(sideOf('old', before), sideOf('new', after), {
    score: async ({ answers, prompt, fields }) => scorePairs('answer', answers, prompt, fields),
  });

/** A run of a suite that has a prompt for each of `models`. */
export const suiteRun = (models, random, expected, samples = 5) =>
  models.map((model, index) => ({
    prompt: `What is the capital of France? (${index + 1})`,
    expected,
    responses: Array.from({ length: samples }, () => model(random)),
  }));
