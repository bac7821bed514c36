/** Deciding whether one set of answers is worse than another. */
export * from './types';
