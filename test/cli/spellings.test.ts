import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { HIGH, runs, timed, told } from './runs';

const [COMPOSED, DECOMPOSED] = ['caf\u00e9', 'cafe\u0301'];
const PAIRS = [
  [COMPOSED, DECOMPOSED],
  [DECOMPOSED, COMPOSED],
];

test.each(PAIRS)('a series kept as %s goes on as %s', async (kept, next) => {
  const { run, path } = runs([{ ...HIGH, for: 2 }]);
  await run(timed([9], 0, kept));
  // An older Waver kept the name as it was spelt.
  writeFileSync(path, readFileSync(path, 'utf8').replaceAll(COMPOSED, kept));
  const { series, notices } = await run(timed([9], 1, next));
  expect([series.length, told(notices)]).toEqual([1, ['2 crossed']]);
});

test.each(PAIRS)('a rule that names %s reads %s', async (inRule, inFile) => {
  const { run } = runs([{ name: 'High', when: `value(${inRule}) > 5`, series: [inRule] }]);
  const { notices, stderr } = await run(timed([9], 0, inFile));
  expect(told(notices)).toEqual(['1 crossed']);
  expect(stderr).not.toMatch(/No series/);
});
