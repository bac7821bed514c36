import fc from 'fast-check';
import { expect, test } from 'vitest';
import { WordBag } from '../../../src/core/agreement/word-bag';

test('the overlap is that of sets, even where hashes collide', () => {
  // "Aa" and "BB" hash alike, and so do all words made of as many of them.
  const words = fc.array(fc.string({ unit: fc.constantFrom('Aa', 'BB', 'é'), maxLength: 3 }));
  fc.assert(
    fc.property(words, words, (a, b) => {
      const all = new Set([...a, ...b]).size;
      const shared = new Set(a.filter((word) => b.includes(word))).size;
      expect(new WordBag(a).overlapWith(new WordBag(b))).toBe(all === 0 ? 1 : shared / all);
    }),
  );
});
