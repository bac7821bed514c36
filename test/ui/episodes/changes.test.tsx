import { screen, waitFor, within } from '@testing-library/react';
import { expect, test } from 'vitest';
import { seriesIdOf } from '../../../src/core/probes/identity';
import { href } from '../../../src/ui/shell/address';
import { fiveOf, saveRuns, saveSuiteRuns } from '../../support/changing-series';
import { renderApp } from '../../support/render-app';
import { BLUE_SKY, runOf } from '../../support/runs';

const [PARIS, LYON] = ['Paris', 'Lyon'].map(fiveOf);
const find = (role, name) => screen.findByRole(role, { name }, { timeout: 10_000 });
const seriesAt = (probe) => href('episodes', { series: seriesIdOf(runOf(probe)) });

test('a changed series leads with its sentence, and accepting moves its baseline', async () => {
  const { user } = await renderApp(seriesAt({ answers: PARIS }), {
    prepare: async (started) => {
      await started.api.baselines.pin([(await saveRuns(started, 10, PARIS)).id]);
      await saveRuns(started, 2, LYON);
    },
  });
  expect(await find('region', 'Answers changed')).toHaveTextContent(
    'Since run 11, Lyon rose from 0% to 100%.',
  );
  expect(await find('link', /^Capital\?/)).toHaveTextContent('Changed');
  await find('img', /Paris: 100%, then 0%; Lyon: 0%, then 100%$/);

  await user.click(await find('button', 'Accept as the new normal'));
  await screen.findByText('The pinned baseline moves to the latest run.');
  await user.click(await find('button', 'Accept'));
  await screen.findByText(/The pinned baseline was moved to the latest run/);
  expect(screen.queryByRole('region', { name: 'Answers changed' })).toBeNull();
});

test('a suite lists its changed prompts, and charts them first', async () => {
  const { user } = await renderApp('#/episodes', {
    prepare: async (started) => {
      await saveSuiteRuns(started, 6, [PARIS, PARIS]);
      await saveSuiteRuns(started, 2, [PARIS, LYON]);
    },
  });
  await user.click(
    (await screen.findAllByRole('link', { name: /^Suite: Capitals/ }, { timeout: 10_000 }))[0],
  );
  const list = await find('list', 'Changed prompts');
  expect(within(list).getByRole('link', { name: 'Capital 2?' })).toHaveAttribute(
    'href',
    seriesAt({ prompt: 'Capital 2?', answers: LYON }),
  );
  expect(await find('combobox', 'Prompt')).toHaveDisplayValue('Changed: Capital 2?');
  await user.selectOptions(await find('combobox', 'Prompt'), 'Capital 1?');
  await find('img', /over time\. Paris: 100%$/);
});

test.each([
  ['Still learning', { answers: PARIS }, 2],
  ['No change found', { answers: PARIS }, 5],
  ['Changes are not assessed.', { answers: BLUE_SKY, prompt: 'Why is the sky blue?' }, 6],
])('a series says “%s”', async (words, probe, runs) => {
  await renderApp(seriesAt(probe), {
    prepare: (started) => saveRuns(started, runs, probe.answers, probe),
  });
  await find('region', 'Share of each answer');
  await waitFor(() =>
    expect(
      screen
        .getAllByText(/^(Still learning|No change found|Changes are not assessed\.)$/)
        .map((one) => one.textContent),
    ).toEqual([words]),
  );
});
