/** Finds the runs in recorded answers: the turns in which a model was asked its prompts. */
export { alignRuns } from './align';
export { suiteOfRows } from './as-suite';
export { askedIn, askedKey, saidKey } from './asked';
export { MOST_POOLED, runNamedBy, runsOf, splitIntoRuns, type Asking } from './split';
