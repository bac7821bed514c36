import { expect, test } from 'vitest';
import { runs } from './runs';
import { waver } from './waver';

test.each([
  ['ci\n45%\n', 'ci >= 45%', 2],
  ['ci\n45%\n', 'ci > 45%', 0],
  ['ci\n0.5\n', 'ci < 50%', 0],
  ['{"prompt":"Capital?","responses":["Lima","Lima","Lima","Cusco"]}', 'ci > 50%', 0],
  ['{"prompt":"Capital?","responses":["Lima","Lima","Lima","Cusco"]}', 'ci = 50%', 2],
  ['{"prompt":"Capital?","responses":["Lima","Lima","Lima","Cusco","Ica"]}', 'ci = 70%', 2],
  ['{"prompt":"Capital?","responses":["Lima","Lima","Lima","Lima",""]}', 'failed = 20%', 2],
  ['ci,conflict\n10%,0.1\n', 'ci = conflict AND conflict = 10%', 2],
  ['0.8\n0.3\n0.5\n', 'ci = 50%', 2],
  [`ci\n${'0%\n'.repeat(12)}90%\n`, 'zscore(ci, 12) > 3', 2],
  [`ci\n${'0%\n'.repeat(20)}`, 'zscore(ci, 12) > 3', 0],
])('%j against %s exits with %d', async (input, when, code) => {
  const { rulesPath } = runs([{ name: 'Bound', when }]);
  const result = await waver(['check', '-', '--rules', rulesPath], input);
  expect(result.code).toBe(code);
  expect(result.stderr).not.toContain('Rule "Bound"');
});
