import { screen, waitFor, within } from '@testing-library/react';
import { afterEach, expect, test, vi } from 'vitest';
import { useTimeZone } from '../../../src/ui/kit/time';
import { importInto } from '../../support/episodes';
import { renderApp } from '../../support/render-app';

const HOUR = 3_600_000;
const START = Date.parse('2026-03-01T00:00Z');

/** Hourly episodes on 1 to 5 and 8 to 12 March. The later ones are worse. */
const rowsOf = (name) =>
  Array.from({ length: 240 }, (_, index) => {
    const time = new Date(START + (index < 120 ? index : index + 48) * HOUR).toISOString();
    return `${name},${time},${index < 120 ? 3000 : 30000}`;
  });
const open = (hash = '#/episodes', rows = rowsOf('alpha')) =>
  renderApp(hash, {
    prepare: ({ api }) => importInto(api, ['series,time,ci_out', ...rows].join('\n')),
  });

const address = () => Object.fromEntries(new URLSearchParams(location.hash.split('?')[1]));
const ends = () => ['From', 'to'].map((label) => screen.getByLabelText(label).value);
const side = (name) => within(screen.getByRole('group', { name }));
const expectInView = (count) =>
  waitFor(() =>
    expect(screen.getByRole('region', { name: 'Key figures' })).toHaveTextContent(
      new RegExp(`Episodes in view${count}(?!\\d)`),
    ),
  );
const expectCompared = (before, after) =>
  screen.findByRole('row', { name: new RegExp(`^Episodes ${before} ${after} `) });

async function enter(user, field, text) {
  await user.tripleClick(await field);
  await user.paste(text);
  await user.keyboard('{Enter}');
}

afterEach(() => {
  vi.unstubAllEnvs();
  useTimeZone.setState({ zone: 'utc' });
});

test('a date past the data is clipped, and the other end stays', async () => {
  const { user } = await open();
  await enter(user, screen.findByLabelText('From'), '2026-03-11');
  await enter(user, screen.getByLabelText('to'), '2026-03-20');
  expect(ends()).toEqual(['2026-03-11 00:00:00', '2026-03-12 23:00:00']);
  expect(screen.getByLabelText('to')).toHaveAccessibleDescription(
    /Clipped to the data, which ends/,
  );
  await expectInView(48);
});

test('a start after the end waits for the end to be typed', async () => {
  const { user } = await open('#/episodes?axis=episode&from=10&to=20');
  await enter(user, screen.findByLabelText('From'), '50');
  expect(screen.getByLabelText('From')).toBeInvalid();
  expect(address()).toMatchObject({ from: '10', to: '20' });
  await enter(user, screen.getByLabelText('to'), '50');
  expect(ends()).toEqual(['50', '50']);
  await expectInView(1);
});

test.each([
  ['from=200&to=300', ['200', '240'], 41],
  ['from=-50&to=20', ['1', '20'], 20],
  ['from=300&to=310', ['300', '310'], 0],
])('a link with %s shows %j', async (range, shown, count) => {
  await open(`#/episodes?axis=episode&${range}`);
  await expectInView(count);
  expect(ends()).toEqual(shown);
  expect(screen.queryAllByText(/holds no episodes/)).toHaveLength(count === 0 ? 1 : 0);
});

test('a link with times that no calendar has says that it misses the data', async () => {
  await open('#/episodes?axis=time&from=1e30&to=Infinity');
  expect(await screen.findByText(/holds no episodes/)).toBeVisible();
});

test('the other axis shows the same episodes, and switching back restores the range', async () => {
  const range = { from: String(START + 100.5 * HOUR), to: String(START + 170 * HOUR) };
  const { user } = await open(`#/episodes?axis=time&from=${range.from}&to=${range.to}`);
  await user.click(await screen.findByRole('radio', { name: 'Episode' }));
  await waitFor(() => expect(ends()).toEqual(['102', '123']));
  await user.click(screen.getByRole('radio', { name: 'Time' }));
  expect(address()).toMatchObject({ axis: 'time', ...range });
});

test('a fleet keeps the episodes of every series in view on the other axis', async () => {
  const rows = [...rowsOf('alpha'), ...rowsOf('beta').slice(24)];
  const { user } = await open('#/episodes?axis=episode&from=1&to=2', rows);
  await user.click(await screen.findByRole('radio', { name: 'Time' }));
  await waitFor(() => expect(ends()).toEqual(['2026-03-01 00:00:00', '2026-03-02 01:00:00']));
});

test('a quick range counts back from the end of the data, and says so', async () => {
  const { user } = await open('#/episodes?axis=episode');
  await user.selectOptions(await screen.findByLabelText('Range'), 'Last 24 hours of data');
  expect(ends()).toEqual(['2026-03-11 23:00:00', '2026-03-12 23:00:00']);
  expect(screen.getByText(/end of the data, 2026-03-12 23:00:00 UTC, not from now/)).toBeVisible();
  expect(address()).toMatchObject({ axis: 'time', last: '24h' });
  await user.click(screen.getByRole('button', { name: 'Pan left' }));
  expect(screen.getByLabelText('Range')).toHaveDisplayValue('Custom');
  await user.selectOptions(screen.getByLabelText('Range'), 'All');
  expect(ends()[0]).toBe('2026-03-01 00:00:00');
});

test('local time reaches the fields and the threshold check, but not the address', async () => {
  vi.stubEnv('TZ', 'America/New_York');
  const { user } = await open();
  await screen.findByRole('columnheader', { name: 'Time (UTC)' });
  await user.click(screen.getByRole('radio', { name: 'Local' }));
  expect(screen.getByRole('columnheader', { name: 'Time (America/New_York)' })).toBeVisible();
  await enter(user, screen.getByLabelText('From'), '2026-03-09');
  expect(ends()).toEqual(['2026-03-09 00:00:00', '2026-03-12 19:00:00']);
  expect(address().from).toBe(String(Date.parse('2026-03-09T04:00Z')));
});

test('Compare takes dates, and writes both sides into the address', async () => {
  const { user } = await open('#/episodes?tab=compare');
  await expectCompared(120, 120);
  await waitFor(() =>
    expect(side('After').getByLabelText('From (UTC)')).toHaveValue('2026-03-08 00:00:00'),
  );
  await enter(user, side('Before').getByLabelText('To (UTC)'), '2026-03-02');
  await expectCompared(48, 120);
  expect(address()).toMatchObject({
    beforeAxis: 'time',
    beforeFrom: String(START),
    afterFrom: '121',
  });
  await user.click(screen.getByRole('radio', { name: 'Episode numbers' }));
  await waitFor(() => expect(side('Before').getByLabelText('To episode')).toHaveValue('48'));
  await user.click(screen.getByRole('button', { name: 'Halve the view' }));
  await expectCompared(120, 120);
});

test.each([
  ['in a gap', '2026-03-06', '2026-03-07', /holds no episodes/],
  ['past the data', '2026-04-01', '2026-04-02', /holds no episodes/],
  ['that ends before it starts', '2026-03-10', '2026-03-09', /start must not come after/],
])('Compare gives no verdict on a side %s', async (_, from, to, reason) => {
  const { user } = await open('#/episodes?tab=compare');
  await screen.findByText('Degrading');
  await enter(user, side('After').getByLabelText('From (UTC)'), from);
  await enter(user, side('After').getByLabelText('To (UTC)'), to);
  expect(await side('After').findByRole('alert')).toHaveTextContent(reason);
  expect(screen.queryByRole('table', { name: 'Comparison' })).toBeNull();
  expect(screen.queryByText('Degrading')).toBeNull();
});

test.each([
  ['axis=episode&from=7&to=7', /Fewer than two episodes/],
  ['afterSeries=gone', /series in this link is not in this browser/],
  ['afterAxis=episode&afterFrom=500&afterTo=600', /holds no episodes/],
])('Compare gives no verdict on a link with %s', async (params, reason) => {
  await open(`#/episodes?tab=compare&${params}`);
  expect(await screen.findByText(reason)).toBeVisible();
  expect(screen.queryByRole('table', { name: 'Comparison' })).toBeNull();
});

test('Compare says so when its dates would name more episodes than it takes', async () => {
  const rows = [1, 1, 2, 2, 2, 3].map((day) => `alpha,2026-03-0${day},3000`);
  const { user } = await open('#/episodes?tab=compare', rows);
  await expectCompared(3, 3);
  expect(await side('Before').findByRole('status')).toHaveTextContent('Only episodes 1 to 3');
  await enter(user, side('Before').getByLabelText('To (UTC)'), '2026-03-02');
  await expectCompared(5, 3);
  await waitFor(() => expect(side('Before').queryByRole('status')).toBeNull());
});

test('Compare gives the means of a series that has only metrics, and no verdict', async () => {
  await renderApp('#/episodes?tab=compare', {
    prepare: ({ api }) => importInto(api, 'time,wait\n2026-03-01,850 ms\n2026-03-02,1.4 s'),
  });
  expect(
    await screen.findByRole('row', { name: 'Mean wait 850 ms 1,400 ms +550 ms (+64.7%)' }),
  ).toBeVisible();
  expect(screen.getByText('Not judged')).toBeVisible();
  expect(screen.queryByRole('row', { name: /Mean disagreement/ })).toBeNull();
  expect(await screen.findByText('wait (ms)', { selector: '.panel-title' })).toBeVisible();
});

const compare = (text) =>
  renderApp('#/episodes?tab=compare', { prepare: ({ api }) => importInto(api, text) });

test('Compare leaves out the figures that neither side has', async () => {
  await compare('ci_out,wait,cost\n100,4,\n100,,');
  const table = within(await screen.findByRole('table', { name: 'Comparison' }));
  expect(table.getAllByRole('rowheader').map(({ textContent }) => textContent)).toEqual([
    'Episodes',
    'Mean disagreement (CI)',
    'Mean wait',
  ]);
});

test.each([
  [['4', '5'], ['5', '5'], 'Fewer right answers', '50.0% 0.0% −50.0 pts'],
  [['4', '4'], ['5', '5'], 'Fewer right answers', '100.0% 0.0% −100.0 pts'],
  [['4'], ['5'], 'Fewer right answers', '100.0% 0.0% −100.0 pts'],
  [['4', '4'], ['4', '5'], 'Degrading', '100.0% 50.0% −50.0 pts'],
  [['4', '5'], ['4', '4'], 'Improving', '50.0% 100.0% +50.0 pts'],
])('Compare calls the answers %j, then %j, "%s"', async (before, after, verdict, figures) => {
  const rows = [before, after].map((responses) => ({ prompt: '2+2?', responses, expected: '4' }));
  await compare(JSON.stringify(rows));
  expect(
    await screen.findByRole('row', { name: `Mean right answers (correct) ${figures}` }),
  ).toBeVisible();
  expect(screen.getByText(verdict)).toBeVisible();
});

test('Compare takes a count named correct for a metric like any other', async () => {
  await compare('correct,fault_code\n40,0\n30,0');
  expect(await screen.findByRole('row', { name: 'Mean correct 40 30 −10 (−25.0%)' })).toBeVisible();
  expect(screen.getByText('Not judged')).toBeVisible();
});

test('the fleet’s figures follow the zoom, and a series opens at that range', async () => {
  const text = ['series,time,wait', ...rowsOf('alpha'), ...rowsOf('beta').slice(0, 9), 'gamma,,7'];
  const { user } = await renderApp('#/episodes', {
    prepare: ({ api }) => importInto(api, text.join('\n')),
  });
  const expectRow = (name) => screen.findByRole('row', { name });
  await expectRow(/alpha 30,000 16,500 3,000 30,000 240$/);
  await user.click(screen.getByLabelText('Overlay gamma'));
  await enter(user, screen.findByLabelText('From'), '2026-03-11');
  await expectRow(/alpha 30,000 30,000 30,000 30,000 48$/);
  await expectRow(/beta – – – – 0$/);
  await expectRow(/gamma – – – – no times$/);
  await user.click(within(screen.getByRole('table', { name: 'Series' })).getByText('alpha'));
  await expectInView(48);
});
