import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { LOCAL_METHOD_IDS } from '../../../src/core/agreement/methods';
import { inSteps, scorePairs } from '../../../src/core/agreement/pairs';
import { vectors } from '../../support/vectors';

describe.each(['jaccard', 'length', 'fingerprint'])('%s', (method) => {
  test.each(vectors('wording-scores'))('matches vector %#', ({ responses, expected }) => {
    const pairs = scorePairs(method, responses, '');
    expect({ scores: inSteps(pairs), normalized: pairs.normalized }).toEqual(expected[method]);
  });
});

test.each(LOCAL_METHOD_IDS)('%s is symmetric, within 0 to 1, and 0 for equal answers', (method) => {
  const text = fc.string({ unit: 'grapheme' });
  fc.assert(
    fc.property(text, text, (a, b) => {
      const [ab, aa, ba] = scorePairs(method, [a, b, a], '').normalized;
      expect(aa).toBe(0);
      expect(ab).toBe(ba);
      expect(ab >= 0 && ab <= 1).toBe(true);
    }),
  );
});
