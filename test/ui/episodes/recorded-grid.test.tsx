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
