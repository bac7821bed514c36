import { agrees } from '../../../src/core/agreement/groups';
import { scorePairs } from '../../../src/core/agreement/pairs';

export const casesIn = (table) =>
  table
    .trim()
    .split('\n')
    .map((line) => line.split(' | '));

export const isSameAnswer = (prompt, a, b) =>
  agrees(scorePairs('answer', [a, b], prompt).normalized[0]);
