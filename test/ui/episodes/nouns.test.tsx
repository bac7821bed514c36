import { screen } from '@testing-library/react';
import { expect, test } from 'vitest';
import { seriesIdOf } from '../../../src/core/probes/identity';
import { href } from '../../../src/ui/shell/address';
import { fiveOf, saveRuns } from '../../support/changing-series';
import { importInto } from '../../support/episodes';
import { asLog, PARIS_THEN_LYON } from '../../support/recorded-log';
import { renderApp } from '../../support/render-app';
import { runOf } from '../../support/runs';

const PARIS = fiveOf('Paris');
const SLOW = { timeout: 10_000 };
const series = seriesIdOf(runOf({ answers: PARIS }));
const prepare = (started) => saveRuns(started, 3, PARIS);
const page = () => document.querySelector('.page');

test.each([
  ['check', 'in 3 runs'],
  ['compare', 'From run'],
  ['table', 'All runs'],
])('a probed series speaks only of runs on its tab %s', async (tab, words) => {
  await renderApp(href('episodes', { series, tab }), { prepare });
  await screen.findAllByText(words, { exact: false }, SLOW);
  expect(page()).not.toHaveTextContent(/episode/i);
});

test('a rule that is replayed on a probed series counts runs', async () => {
  await renderApp(href('rules', { rule: 'starter-unsteady', series }), { prepare });
  await screen.findByText(/held for 3 runs in a row/, {}, SLOW);
  expect(page()).not.toHaveTextContent(/episode/i);
});

test('imported answers are never called runs', async () => {
  await renderApp(href('episodes'), {
    prepare: ({ api }) => importInto(api, asLog(PARIS_THEN_LYON)),
  });
  await screen.findByText(/Since episode 11/, {}, SLOW);
  expect(page()).not.toHaveTextContent(/\bruns?\b/i);
});
