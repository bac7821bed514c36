import { expect, test } from 'vitest';
import { verdictOf } from '../../../src/core/probes/verdict';

const samplesOf = (...texts) => texts.map((text) => ({ status: 'usable', text }));

const byAnswer = (normalized, unassessed = [], conflicts = []) => ({
  method: 'answer',
  normalized,
  unassessed,
  conflicts,
});

test.each([
  [byAnswer([0, 0, 0]), 'The 3 answers agree', undefined],
  [{ method: 'embedding', normalized: [0, 0.2, 0.2] }, 'The 3 answers mostly agree', undefined],
  [{ method: 'judge', normalized: [0, 0, null] }, 'The 3 answers agree where scored', undefined],
  [{ method: 'judge', normalized: [1, 1, 1] }, 'The 3 answers differ widely in meaning', undefined],
  [{ method: 'length', normalized: [0, 0, 0] }, 'The 3 answers barely differ in length', undefined],
  [byAnswer([0, 1, 1]), 'The 3 answers differ a good deal in what they say', undefined],
  [
    byAnswer([0, 1, 1], [], [1, 2]),
    'The 3 answers conflict',
    'Of 3 pairs, 2 conflict and 1 agrees.',
  ],
  [
    byAnswer([0.1, 0.1, 0.1], [0, 1, 2]),
    'The 3 answers differ in wording',
    'Whether they mean the same was not assessed.',
  ],
  [
    byAnswer([0, 0, 0.1], [2]),
    'The 3 answers agree where assessed',
    'Of 3 pairs, 2 agree and 1 was not assessed.',
  ],
  [
    byAnswer([1, 0.8, 0.8], [1, 2], [0]),
    'Some of the 3 answers conflict',
    'Of 3 pairs, 1 conflicts and 2 were not assessed.',
  ],
  [
    { method: 'answer', normalized: [0.8, 1, 1], byWording: 1 },
    'Some of the 3 answers differ',
    'Of 3 pairs, 2 differ and 1 was not assessed.',
  ],
])('claims no more than %j shows', (pairs, headline, detail) => {
  expect(verdictOf({ samples: samplesOf('a', 'b', 'c'), pairs })).toMatchObject({
    headline,
    detail,
  });
});

test.each([
  [{}, {}, 'are identical'],
  [{ cutOff: true }, {}, 'are identical up to where they were cut off'],
  [{ toolCalls: [{ name: 'f', arguments: '{}' }] }, { text: 'b' }, 'make the same tool call'],
])('calls answers identical only if they are: %j', (shared, second, finding) => {
  const sample = { status: 'usable', text: 'a', ...shared };
  const { headline } = verdictOf({
    samples: [sample, { ...sample, ...second }],
    pairs: byAnswer([0]),
  });
  expect(headline).toBe(`The 2 answers ${finding}`);
});

test('says that the band Drift is no change over time', () => {
  const { headline, caveat } = verdictOf({
    samples: samplesOf('a', 'b', 'c'),
    pairs: { method: 'judge', normalized: [0.3, 0.3, 0.3] },
  });
  expect(headline).toBe('The 3 answers differ somewhat from each other in meaning');
  expect(caveat).toMatch(
    /“Wavering \(Drift\)”.*within this one set of answers, not a change over time/,
  );
});

test('a lone answer has no CI, and is no fault', () => {
  const verdict = verdictOf({
    samples: samplesOf('a'),
    pairs: { method: 'answer', normalized: [] },
  });
  expect(Object.keys(verdict)).toEqual(['headline', 'detail']);
});
