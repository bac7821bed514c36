import { expect, test } from 'vitest';
import { writeRulesFile } from '../../../src/core/rules/rules-file';
import { startCi1tApi } from '../../support/noisy-defaults';
import { startApi } from '../../support/workspace';

const rulesOf = (api) => api.rules.list().map(({ rule }) => rule);
const EDITS = [
  { when: 'ci > 61%' },
  { for: 7 },
  { enabled: false },
  { name: 'My own name' },
  { name: 'Paged', channels: ['ops'] },
];
const CASES = [startApi, startCi1tApi].flatMap((start) => EDITS.map((edit) => [edit, start]));

test.each(CASES)('an untouched starter yields to a file’s edit %j', async (edit, start) => {
  const { api } = await start();
  const [first, ...rest] = rulesOf(api);
  const theirs = [{ ...first, ...edit }, ...rest];
  const [id] = await api.rules.import(writeRulesFile(theirs), 'auto');
  expect(rulesOf(api)).toEqual(theirs);
  expect(api.rules.versions(id).map(({ rule }) => rule)).toEqual([theirs[0], first]);
  expect(await api.rules.import(writeRulesFile(theirs), 'auto')).toEqual([]);
});

test.each(CASES)('a starter with the edit %j here is not replaced', async (edit, start) => {
  const { api } = await start();
  const [{ id, rule }] = api.rules.list();
  await api.rules.save({ id, rule: { ...rule, ...edit } });
  const ours = rulesOf(api);
  for (const theirs of [rule, { ...rule, message: 'Theirs' }]) {
    await api.rules.import(writeRulesFile([theirs]), 'auto');
    expect(rulesOf(api)).toEqual(ours);
  }
});

test('edited starters of an earlier release, and a copy kept beside a starter, arrive whole', async () => {
  const { api } = await startApi();
  const starters = rulesOf(api);
  const added = [
    { ...starters[0], name: 'Page on change', severity: 'critical' },
    { name: 'High CI', when: 'ci > 60%', enabled: false },
  ];
  await api.rules.import(writeRulesFile([...added, ...starters]), 'auto');
  expect(rulesOf(api)).toEqual([...starters, ...added]);
});
