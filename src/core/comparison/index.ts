/** Deciding whether one set of answers is worse than another. */
export * from './types';
export { compareSides, type Scoring } from './compare';
export { settingsInWords } from './settings';
export { pairRows, saidIn } from './pairing';
export { isReply } from './pool';
