/** Deciding whether one set of answers is worse than another. */
export * from './types';
export { compareSides, worstDecision, type Scoring } from './compare';
export { settingsInWords, type KnownSettings } from './settings';
export { saidIn } from './pairing';
