import { act, screen, within } from '@testing-library/react';
import { expect, test } from 'vitest';
import { DEFAULT_SETTINGS } from '../../../src/core/probes/settings';
import { fiveOf, saveRuns, saveSuiteRuns } from '../../support/changing-series';
import { renderApp } from '../../support/render-app';
import { runOf } from '../../support/runs';

const section = async (name) => within(await screen.findByRole('region', { name }));
const PROBES = 'Probes that no monitor repeats';

test('the welcome gives way to the overview with the first run, and the ways to start remain', async () => {
  const started = await renderApp('#/');
  expect(await screen.findByRole('heading', { name: /hold steady\?/ })).toBeVisible();
  const { id } = await act(() => saveRuns(started, 1, ['<b>Paris</b>', 'Lyon', 'Lyon']));
  const probes = await section(PROBES);
  expect(probes.getByRole('group', { name: 'Answers' })).toHaveTextContent(
    'Lyon 2 of 3<b>Paris</b> 1 of 3',
  );
  expect(screen.getByText(/Nothing is watching/)).toBeVisible();
  expect(screen.getByRole('link', { name: 'Set up a monitor' })).toHaveAttribute(
    'href',
    `#/probe?run=${id}`,
  );
  expect((await section('Start something new')).getAllByRole('button')).toHaveLength(4);
});

test('a good result is green for a day, and grey after that', async () => {
  await renderApp('#/', {
    prepare: async ({ api }) => {
      await api.probes.save(runOf({ time: Date.now(), prompt: 'New?' }));
      await api.probes.save(runOf({ time: Date.now() - 2 * 86_400_000, prompt: 'Old?' }));
    },
  });
  const probes = await section(PROBES);
  expect(probes.getByText('Stable')).toHaveAttribute('data-tone', 'ok');
  expect(probes.getByText('Was stable')).toHaveAttribute('data-tone', 'neutral');
  expect(probes.getByText('2 days ago')).toBeVisible();
});

test('a long list shows its first rows, and more on request', async () => {
  const { user } = await renderApp('#/', {
    prepare: async (started) => {
      for (let at = 0; at < 8; at++)
        await saveRuns(started, 1, fiveOf('Paris'), { prompt: `Capital ${at}?` });
    },
  });
  const probes = await section(PROBES);
  expect(probes.getAllByRole('listitem')).toHaveLength(5);
  await user.click(probes.getByRole('button', { name: 'Show 3 more' }));
  expect(await probes.findByRole('link', { name: 'Capital 0?' })).toBeVisible();
});

test('a suite has the verdict on its last two runs, which leads to the comparison', async () => {
  await renderApp('#/', {
    prepare: async (started) => {
      await saveSuiteRuns(started, 1, ['Paris', 'Rome', 'Oslo'].map(fiveOf));
      await saveSuiteRuns(started, 1, ['Lyon', 'Milan', 'Bergen'].map(fiveOf));
    },
  });
  const suites = await section('Latest suite results');
  expect(await suites.findByRole('group', { name: 'Verdict' })).toHaveTextContent(/^Changed\./);
  expect(suites.getByRole('link', { name: 'See the comparison' }).hash).toContain('tab=compare');
  expect(await screen.findByRole('heading', { name: /have changed since the run/ })).toBeVisible();
  expect(suites.getByRole('group', { name: 'Now' })).toHaveTextContent('Lyon 5 of 5');
});

test('a paused monitor is grey, and is named as the reason why a change may go unheard', async () => {
  await renderApp('#/', {
    prepare: async ({ api }) => {
      const endpoint = {
        name: 'Local',
        preset: 'custom',
        baseUrl: 'http://127.0.0.1/v1',
        model: 'm',
        extraBody: {},
      };
      const endpointIds = [await api.endpoints.save({ endpoint, remember: false })];
      const subject = { settings: { ...DEFAULT_SETTINGS, prompt: 'Capital?' } };
      const id = await api.monitors.save(
        { subject, endpointIds },
        { everyMs: 60_000, dailyCap: 100 },
      );
      await api.monitors.setPaused(id, true);
    },
  });
  expect((await section('Monitors')).getByText('Paused')).toHaveAttribute('data-tone', 'neutral');
  expect(screen.getByRole('heading', { level: 1 })).toHaveTextContent(
    'Not known: 1 monitor is paused',
  );
  expect(screen.getByRole('list', { name: 'Why you may not hear' })).toHaveTextContent(
    'Paused: “Capital?”',
  );
});
