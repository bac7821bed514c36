import { render, screen, within } from '@testing-library/react';
import { expect, test } from 'vitest';
import { NounContext } from '../../../src/ui/data/episode-noun';
import { PrometheusDialog } from '../../../src/ui/rules/export/PrometheusDialog';
import { importInto, THREE_ALERTS } from '../../support/episodes';
import { renderApp } from '../../support/render-app';

const RULES = [
  { name: 'High <b>CI</b>', when: 'ci > 45%' },
  { name: 'Sustained', when: 'ema > 20%', for: 3 },
];

async function openDialog(seriesIdIn) {
  const { user, workspace } = await renderApp('#/settings', {
    prepare: ({ api }) => importInto(api, THREE_ALERTS),
  });
  render(
    <PrometheusDialog rules={RULES} seriesId={seriesIdIn(workspace.store)} onClose={() => {}} />,
  );
  return user;
}

test('shows what was exported and left out, and copies both files', async () => {
  const user = await openDialog((store) => store.all('series')[0].id);
  const [leftOut, exported] = within(
    await screen.findByRole('list', { name: 'Rules' }),
  ).getAllByRole('listitem');
  expect(leftOut).toHaveTextContent(/Sustained.*needs a step.*Left out/);
  expect(exported).toHaveTextContent(
    /High <b>CI<\/b>.*episodes 1 to 4 of “.*”, with 1 firing.*Exported/,
  );
  expect(screen.getByText(/treats gaps differently/)).toBeVisible();

  for (const [name, text] of [
    ['Alerting rules', 'expr: waver_ci > 0.45'],
    ['Unit tests', 'exp_alerts'],
  ]) {
    await user.click(
      within(screen.getByRole('group', { name })).getByRole('button', { name: 'Copy' }),
    );
    expect(await navigator.clipboard.readText()).toContain(text);
  }
  await user.click(screen.getByRole('tab', { name: 'Metrics and setup' }));
  expect(screen.getByRole('cell', { name: 'waver_ci' })).toBeVisible();
});

test('says "run" throughout beside a probed series', async () => {
  await renderApp('#/settings', { prepare: ({ api }) => importInto(api, THREE_ALERTS) });
  render(
    <NounContext value="run">
      <PrometheusDialog rules={RULES} seriesId={undefined} onClose={() => {}} />
    </NounContext>,
  );
  await screen.findByText(/Tested on runs 1 to 4/);
  expect(screen.getByRole('dialog')).not.toHaveTextContent(/episode/i);
});

test('finds the series that the rules cover when none is on screen', async () => {
  await openDialog(() => undefined);
  expect(await screen.findByRole('group', { name: 'Unit tests' })).toBeVisible();
});

test('takes a step, and offers no files while it cannot be read', async () => {
  const user = await openDialog(() => undefined);
  await screen.findByText('1 of 2 rules exported.');
  await user.type(screen.getByRole('textbox', { name: 'Step' }), '30');
  expect(screen.getByRole('alert')).toHaveTextContent('Give a time with its unit');
  expect(screen.queryByRole('button', { name: 'Download' })).toBeNull();
  await user.keyboard('s');
  await screen.findByText('2 of 2 rules exported.');
  expect(screen.getAllByText(/^Step 30s, as given/)).toHaveLength(2);
  await user.click(screen.getByRole('tab', { name: 'Preview' }));
  expect(screen.getByRole('region', { name: 'Preview of alerting rules' })).toHaveTextContent(
    /interval: 30s.*for: 1m/,
  );
});

test('the preview explains a moved bound just above its alert', async () => {
  const { user } = await renderApp('#/settings');
  const rules = [{ name: 'Slow', when: 'latency_ms >= 16000' }];
  render(<PrometheusDialog rules={rules} seriesId={undefined} onClose={() => {}} />);
  await user.click(await screen.findByRole('tab', { name: 'Preview' }));
  expect(screen.getByRole('region', { name: 'Preview of alerting rules' })).toHaveTextContent(
    /# 15999.999999984 is 16000, [^#]* - alert: Slow expr: waver_latency_ms >= 15999.999999984/,
  );
});

test.each([
  [[5], 'Use 5m', ['5m']],
  [[5, 60], 'Use 5m and 1h', ['5m', '1h']],
])(
  'offers series that run about every %j minutes their own steps',
  async (minutes, name, steps) => {
    const rows = minutes.flatMap((step) =>
      Array.from({ length: 60 }, (_, at) => {
        const time = new Date(
          Date.UTC(2026, 2, 1, 0, at * step, (((at * at * 7) % 41) * step) / 5),
        );
        return `every${step},${time.toISOString()},${at}`;
      }),
    );
    const { user } = await renderApp('#/settings', {
      prepare: ({ api }) => importInto(api, `series,time,latency\n${rows.join('\n')}`),
    });
    const rules = [{ name: 'Slow', when: 'latency > 30', for: 3 }];
    render(<PrometheusDialog rules={rules} seriesId={undefined} onClose={() => {}} />);
    await user.click(await screen.findByRole('button', { name }));
    await screen.findByText('1 of 1 rule exported.');
    const origins = screen.getAllByText(/^Step .* approximate/);
    expect(origins.map(({ textContent }) => /^Step (\w+)/.exec(textContent)[1])).toEqual(steps);
  },
);
