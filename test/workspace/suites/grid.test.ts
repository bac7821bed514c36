import { expect, test, vi } from 'vitest';
import { DEFAULT_SETTINGS } from '../../../src/core/probes/settings';
import {
  gridCell,
  gridColumn,
  gridRow,
  pageOfGrid,
  storeSuiteRun,
} from '../../../src/workspace/suites';
import { BLUE_SKY, runOf } from '../../support/runs';
import { startApi } from '../../support/workspace';

const PAGE = { offset: 0, size: 20 };
function cellOf(run) {
  const cell = gridCell(runOf({ time: 1, ...run }), { id: run.prompt ?? '' });
  return { ...cell, answers: cell.readAnswers() };
}

function gridOf(runs) {
  const rows = runs.map((run, index) => gridRow(index, run, [cellOf(run)]));
  const cells = rows.map((row) => row.cells[0]);
  return { id: 'g', complete: true, columns: [gridColumn({ label: 'm' }, cells)], rows };
}

const GRID = gridOf([
  { prompt: 'Steady?', answers: ['Paris', 'Paris'], expected: 'Paris' },
  { prompt: 'Split?', answers: ['Rome', 'Milan'] },
  { prompt: 'Off?', answers: ['Cusco', 'Cusco'], expected: 'Lima' },
  { prompt: 'Mute?', answers: ['', ''] },
  { prompt: 'Why is the sky blue?', answers: BLUE_SKY },
]);
const promptsOf = (request) =>
  pageOfGrid(GRID, { ...PAGE, ...request }).rows.map(({ prompt }) => prompt);

test('counts the answers that agree, the commonest first, and marks the wrong ones', () => {
  const answers = ['Lyon', 'Paris', 'It is Paris.', 'Nice', 'Paris', 'Lille', 'Lyon', ''];
  expect(cellOf({ prompt: 'Capital of France?', answers, expected: 'Paris' })).toMatchObject({
    answers: [
      { text: 'Paris', count: 3, right: true },
      { text: 'Lyon', count: 2, right: false },
      { count: 1, right: false },
    ],
    others: 1,
    wrong: 4,
    correct: 3 / 7,
    usable: 7,
    samples: 8,
  });
});

test('shows the fields that vary or were expected before the rest, and free text last', () => {
  const ticket = (urgency) =>
    JSON.stringify({ summary: `${urgency} `.repeat(20), id: 7, team: { name: 'tech' }, urgency });
  const { answers } = cellOf({
    answers: [ticket('high'), ticket('low')],
    expected: { team: { name: 'tech' } },
  });
  expect(answers[0].fields.map(({ name, varies }) => [name, varies])).toEqual([
    ['team.name', false],
    ['urgency', true],
    ['id', false],
    ['summary', false],
  ]);
});

test('shows the final answer of a long reasoning', () => {
  const text = `${'First we add the units, and then we add the tens. '.repeat(6)}The answer is 42.`;
  const { answers } = cellOf({ prompt: 'What is 19 + 23?', answers: [text, text] });
  expect(answers).toMatchObject([{ gist: '42', text: expect.stringMatching(/^First.*…$/) }]);
});

test('shows a tool call by its name and arguments', () => {
  const toolCalls = [{ name: 'lookup_order', arguments: '{"id": 7}' }];
  expect(cellOf({ toolCalls }).answers).toMatchObject([
    { kind: 'calls', text: 'lookup_order', count: 2, fields: [{ name: 'id', value: '7' }] },
  ]);
});

test.each([
  ['unsteady', ['Split?']],
  ['wrong', ['Off?']],
  ['failed', ['Mute?']],
  ['unassessed', ['Why is the sky blue?']],
  ['changed', []],
])('the filter %s keeps as many rows as it counts', (filter, prompts) => {
  expect(promptsOf({ filter })).toEqual(prompts);
  expect(pageOfGrid(GRID, PAGE).counts[filter]).toBe(prompts.length);
});

test('only a comparison makes a row changed, and what got worse comes first', () => {
  const moves = [{ address: { id: 'Off?' }, decision: 'worse' }];
  expect(promptsOf({ moves, filter: 'changed' })).toEqual(['Off?']);
  expect(promptsOf({ moves }).slice(0, 3)).toEqual(['Off?', 'Mute?', 'Split?']);
});

test.each([
  ['MILAN', ['Split?']],
  ['lima off', ['Off?']],
  ['overhead', ['Why is the sky blue?']],
  ['.*', []],
])('a search for %s looks through prompts, expected answers and whole answers', (search, found) => {
  expect(promptsOf({ search })).toEqual(found);
  expect(pageOfGrid(GRID, { ...PAGE, search }).counts.all).toBe(found.length);
});

test('says once what every prompt begins with', () => {
  const opening = 'Classify the ticket below as billing, tech or sales, and answer in JSON.';
  const grid = gridOf(['My card', 'My cart'].map((end) => ({ prompt: `${opening}\n${end}` })));
  expect(pageOfGrid(grid, PAGE)).toMatchObject({
    opening,
    rows: [{ prompt: 'My card' }, { prompt: 'My cart' }],
  });
});

test('a stopped column has no mean, however good its first answers were', () => {
  const cells = [cellOf({ expected: 'Paris' }), 'stopped'];
  expect(gridColumn({ label: 'm', isStopped: true }, cells)).toMatchObject({
    ci: undefined,
    correct: undefined,
    failed: 1,
    missing: 0,
  });
});

test('reads a stored grid’s answers once, whatever is searched or committed', async () => {
  const { api, workspace } = await startApi();
  const prompts = [{ prompt: 'A?' }, { prompt: 'B?' }];
  const suiteId = await api.suites.save({ name: 'S', prompts, settings: DEFAULT_SETTINGS });
  const runs = prompts.map(({ prompt }) => runOf({ time: 1, prompt }));
  const { id } = await storeSuiteRun(workspace, api.suites.get(suiteId), [runs]);
  await api.suites.grid(id, PAGE);
  await api.probes.save(runOf({ time: 2 }));
  const reading = vi.spyOn(workspace.store, 'readBlobs');
  expect((await api.suites.grid(id, { ...PAGE, search: 'b? paris' })).total).toBe(1);
  expect(reading).not.toHaveBeenCalled();
});
