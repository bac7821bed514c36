import { expect, test } from 'vitest';
import { verdictOf } from '../../../src/core/probes/verdict';

const samplesOf = (...texts) => texts.map((text) => ({ status: 'usable', text }));

test.each([
  [{ method: 'answer', normalized: [0, 0, 0] }, 'agree'],
  [{ method: 'embedding', normalized: [0, 0.2, 0.2] }, 'mostly agree'],
  [{ method: 'judge', normalized: [0, 0, null] }, 'agree where scored'],
  [{ method: 'judge', normalized: [1, 1, 1] }, 'differ widely in meaning'],
  [{ method: 'answer', normalized: [0.8, 0.8, 0.8], byWording: 3 }, 'differ widely in wording'],
  [{ method: 'answer', normalized: [0.8, 1, 1], byWording: 1 }, 'differ widely'],
  [{ method: 'length', normalized: [0, 0, 0] }, 'barely differ in length'],
])('claims no more than %j shows', (pairs, finding) => {
  expect(verdictOf({ samples: samplesOf('a', 'b', 'c'), pairs }).headline).toBe(
    `The 3 answers ${finding}`,
  );
});

test('says that the band Drift is no change over time', () => {
  const { headline, caveat } = verdictOf({
    samples: samplesOf('a', 'b', 'c'),
    pairs: { method: 'judge', normalized: [0.3, 0.3, 0.3] },
  });
  expect(headline).toBe('The 3 answers differ somewhat from each other in meaning');
  expect(caveat).toMatch(/“Drift”.*within this one set of answers, not a change over time/);
});

test('a lone answer has no CI, and is no fault', () => {
  const verdict = verdictOf({
    samples: samplesOf('a'),
    pairs: { method: 'answer', normalized: [] },
  });
  expect(Object.keys(verdict)).toEqual(['headline', 'caveat']);
});
