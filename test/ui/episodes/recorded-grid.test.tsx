import { screen, waitFor, within } from '@testing-library/react';
import { expect, test } from 'vitest';
import { go, href } from '../../../src/ui/shell/address';
import { importInto } from '../../support/episodes';
import { answered, asLog } from '../../support/recorded-log';
import { ticketLog } from '../../support/recorded-tickets';
import { renderApp } from '../../support/render-app';

const SLOW = { timeout: 10_000 };
const grid = () => screen.findByRole('table', { name: 'Prompts by models' }, SLOW);

async function open(text, addressOf) {
  let stored;
  const prepare = async ({ api }) => (stored = await importInto(api, text));
  const app = await renderApp('#/', { prepare });
  go(addressOf(stored));
  return { ...app, ...stored };
}

const atGrid = (params) => (stored) => href('suites', { dataset: stored.datasetId, ...params });

test('imported answers are listed with the suites, and each run has its grid', async () => {
  const { user } = await open(ticketLog(), () => href('suites'));
  await user.click(await screen.findByRole('link', { name: /Data.*2 models/ }, SLOW));
  expect(await grid()).toHaveTextContent('50.0% right');
  expect(screen.getByText(/3 runs, one for each time that the prompts recur/)).toBeVisible();
  await screen.findByRole('radio', { name: 'Changed 3' }, SLOW);
  await user.selectOptions(screen.getByLabelText('Run'), '1');
  await screen.findByRole('radio', { name: 'Wrong 0' });
  expect(await grid()).not.toHaveTextContent('other');
});

test('answers with nothing expected are not counted as none wrong', async () => {
  await open(asLog([{ prompt: 'Peru?', responses: ['Lima', 'Lima'] }]), atGrid({}));
  expect(await screen.findByRole('radio', { name: 'Wrong –' }, SLOW)).toBeVisible();
});

test('a column that agrees on wrong answers is not called stable', async () => {
  const row = (prompt) => ({ prompt, expected: 'Lima', responses: ['Cusco', 'Cusco'] });
  await open(asLog([row('Peru?'), row('Its capital?')]), atGrid({}));
  const mean = within(await grid()).getByRole('row', { name: /All prompts/ });
  expect(mean).toHaveTextContent('0.0% right');
  expect(mean).not.toHaveTextContent('Stable');
});

/** A week of three prompts a day. From the fifth day, `drifter` gets the first two wrong. */
function week(models) {
  const rows = models.flatMap((model) =>
    [1, 2, 3, 4, 5, 6, 7].flatMap((day) =>
      ['France?', 'Italy?', 'Spain?'].map((prompt, at) => ({
        model,
        prompt,
        time: `2026-03-0${day}T10:0${at}:00Z`,
        expected: 'Yes',
        responses: Array(12).fill(model === 'drifter' && day >= 5 && at < 2 ? 'No' : 'Yes'),
      })),
    ),
  );
  return asLog(rows);
}

const verdictTone = async () =>
  (await screen.findByRole('group', { name: 'Verdict' }, SLOW)).firstChild.dataset.tone;

test.each([
  [
    ['drifter'],
    /^Same, but mostly wrong\. drifter, run 7 against drifter, run 6.*only these two runs/,
    'warn',
  ],
  [['drifter', 'firm'], /^Better\. firm, run 7 against drifter, run 7.*one model/, 'neutral'],
  [['firm', 'drifter'], /^Worse\. drifter, run 7 against firm, run 7/, 'critical'],
])('a standing change leads the grid of %j, above no all-clear', async (models, words, tone) => {
  await open(week(models), atGrid({}));
  expect(await verdictTone()).toBe(tone);
  const verdict = screen.getByRole('group', { name: 'Verdict' });
  expect(verdict).toHaveTextContent(words);
  const change = screen.getByRole('region', { name: 'Answers changed' });
  await waitFor(() =>
    expect(change).toHaveTextContent(
      'The answers of drifter have changed.Since 2026-03-05 10:00 UTC, 2 of 3 prompts changed',
    ),
  );
  expect(change.compareDocumentPosition(verdict)).toBe(Node.DOCUMENT_POSITION_FOLLOWING);
  await screen.findByRole('radio', { name: 'Changed 2' }, SLOW);
  expect(within(await grid()).getByRole('row', { name: /Spain/ })).not.toHaveTextContent('usual');
});

test('a run before the change marks no prompt, and a steady model has a green verdict', async () => {
  const { api } = await open(week(['drifter']), atGrid({ run: 3 }));
  await screen.findByRole('radio', { name: 'Changed 0' }, SLOW);
  expect(screen.getByRole('region', { name: 'Answers changed' })).toBeVisible();
  go(atGrid({})(await importInto(api, week(['firm']))));
  await screen.findByText('firm, run 7 against firm, run 6', {}, SLOW);
  expect(await verdictTone()).toBe('ok');
  expect(screen.queryByRole('region', { name: 'Answers changed' })).toBeNull();
});

test('the Check tab says what its thresholds do not judge', async () => {
  const { user } = await open(week(['drifter']), ({ seriesIds }) =>
    href('episodes', { series: seriesIds[0] }),
  );
  await screen.findByText('Since 2026-03-05 10:00 UTC, 2 of 3 prompts changed.', {}, SLOW);
  await user.click(screen.getByRole('tab', { name: 'Threshold check' }));
  await screen.findByText(/A change in the answers stands, and this check does not/, {}, SLOW);
  expect(screen.getByText(/wrong ones can pass it\. 71\.4% were right\./)).toBeVisible();
  expect(screen.queryByText(/counts a missing value as zero/)).toBeNull();
});

test('the preview of grouped answers shows what was asked and said, and their whole period', async () => {
  const { user } = await renderApp('#/');
  await screen.findByRole('button', { name: /Paste data/ });
  await user.paste('time,prompt,answer\n2026-03-01 10:00,Peru?,Lima\n2026-03-07 11:00,Peru?,Lima');
  const table = await screen.findByRole('table', { name: 'First rows' }, SLOW);
  expect(table).toHaveTextContent('Peru?Lima');
  expect(table).not.toHaveTextContent(/fault|ghost/i);
  await screen.findByText(/2026-03-01 10:00 to 2026-03-07 11:00 UTC/, {}, SLOW);
});

test('the preview dates a change in answers to several prompts', async () => {
  const { user } = await renderApp('#/');
  await screen.findByRole('button', { name: /Paste data/ });
  await user.paste(week(['drifter']));
  await screen.findByText(/Since 2026-03-05 10:00 UTC, 2 of 3 prompts changed/, {}, SLOW);
});

test('a share of right answers says how many prompts it rests on', async () => {
  const rows = [
    { prompt: 'France?', responses: ['Paris', 'Paris'], expected: 'Paris' },
    { prompt: 'Italy?', responses: ['Milan', 'Milan'] },
  ];
  await open(asLog(rows), atGrid({}));
  expect(await grid()).toHaveTextContent('100.0% right on 1 of 2 prompts');
});

test('a cell of several rows opens with all their answers', async () => {
  const rows = ['Paris', 'Lyon', 'Paris'].map((text) => ({ prompt: 'France?', responses: [text] }));
  const { user } = await open(asLog(rows), atGrid({}));
  await user.click(within(await grid()).getByRole('link', { name: /Lyon/ }));
  const panel = await screen.findByRole('region', { name: 'The open cell' });
  await within(panel).findByRole('region', { name: 'Verdict' }, SLOW);
  expect(panel).toHaveTextContent('Lyon');
  expect(panel).not.toHaveTextContent('scored again');
});

test('a large run waits to be compared, and a search tells of its other parts', async () => {
  const rows = ['a', 'b'].flatMap((model) =>
    Array.from({ length: model === 'a' ? 2501 : 1 }, (_, at) => ({
      model,
      prompt: `Number ${at}?`,
      responses: ['yes'],
    })),
  );
  const { user } = await open(asLog(rows), atGrid({ q: '2500' }));
  await screen.findByText('The search finds 1 prompt among the others.', {}, SLOW);
  expect(screen.getByRole('button', { name: 'Compare them' })).toBeVisible();
  await user.click(screen.getByRole('button', { name: /^Show 2,501/ }));
  await screen.findByText('Number 2500?', {}, SLOW);
}, 30_000);

test('a run or a dataset that is not there says so', async () => {
  await open(ticketLog(), atGrid({ run: 9 }));
  await screen.findByText('There is no run 9. This is the latest.', {}, SLOW);
  go(href('suites', { dataset: 'gone' }));
  await screen.findByText(/Those answers are not in this browser/);
});

test('the episodes of several prompts lead to the grid, and show no trend', async () => {
  const { datasetId } = await open(ticketLog(), ({ seriesIds }) =>
    href('episodes', { series: seriesIds[1] }),
  );
  const link = await screen.findByRole('link', { name: 'Open the grid' }, SLOW);
  expect(link).toHaveAttribute('href', href('suites', { dataset: datasetId }));
  expect(screen.getByRole('region', { name: 'Charts' })).not.toHaveTextContent('EMA');
  expect(screen.queryByTitle('The latest episode')).toBeNull();
});

test('the last of several prompts does not call its series stable', async () => {
  const rows = ['a', 'b'].flatMap((model) => [
    { model, prompt: 'France?', responses: ['Paris', 'Lyon', 'Nice'] },
    { model, prompt: 'Italy?', responses: ['Rome', 'Rome', 'Rome'] },
  ]);
  await open(asLog(rows), ({ datasetId }) => href('episodes', { dataset: datasetId }));
  await screen.findByRole('link', { name: 'Open the grid' }, SLOW);
  expect(await screen.findByRole('table', { name: 'Series' })).not.toHaveTextContent('Stable');
  expect(document.querySelector('.dataset-list')).not.toHaveTextContent('Stable');
});

test('an import of one prompt still leads to its trend', async () => {
  const { user } = await renderApp('#/');
  await screen.findByRole('button', { name: /Paste data/ });
  await user.paste(asLog(answered('Paris', 3)));
  await screen.findByRole('table', { name: 'First rows' }, SLOW);
  await user.click(screen.getByRole('button', { name: 'Import' }));
  await waitFor(() => expect(location.hash).toMatch(/^#\/episodes\?series=/));
  expect(await screen.findByRole('region', { name: 'Charts' }, SLOW)).toHaveTextContent('EMA');
  expect(screen.queryByRole('link', { name: 'Open the grid' })).toBeNull();
  await waitFor(() => expect(document.querySelector('.dataset-list')).toHaveTextContent('Stable'));
});
