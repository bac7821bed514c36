import { matchesExpected } from '../../../src/core/agreement/correct';

export const casesIn = (table) =>
  table
    .trim()
    .split('\n')
    .map((line) => line.split(' | '));

export const isSameAnswer = (prompt, a, b) => matchesExpected([a], b, prompt)[0];
