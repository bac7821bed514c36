import { screen, waitFor, within } from '@testing-library/react';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { shortNames } from '../../../src/ui/episodes/short-names';
import { storedBounds } from '../../../src/ui/episodes/shown-bounds';
import { formatValue } from '../../../src/ui/kit/format';
import { importInto } from '../../support/episodes';
import { renderApp } from '../../support/render-app';

const withData = (text, query = {}) =>
  renderApp(`#/episodes?${new URLSearchParams(query)}`, {
    prepare: ({ api }) => importInto(api, text),
  });
const expectListed = (episodes) =>
  waitFor(() =>
    expect(
      within(screen.getByRole('table', { name: 'Episodes' }))
        .getAllByRole('rowheader')
        .map((cell) => cell.textContent),
    ).toEqual(episodes),
  );
const expectPanels = (names) =>
  waitFor(() =>
    expect(
      [...document.querySelectorAll('.line-panel')].map((panel) => panel.ariaLabel.split(' ')[0]),
    ).toEqual(names),
  );

test.each([
  ['ci_out', fc.integer({ min: 0, max: 65535 })],
  ['failed', fc.double({ min: 0, max: 1, noNaN: true })],
  ['latency', fc.double({ min: -1e300, max: 1e300, noNaN: true })],
  ['latency', fc.integer({ min: -1e9, max: 1e9 }).map((value) => value / 1000)],
])('a bound copied from a cell of %s keeps what shows alike, and no more', (column, values) => {
  const columns = [column, 'fault_code'];
  const shown = (value) => Number(formatValue(column, value, columns).replace(/[,%]/g, '')) + 0;
  fc.assert(
    fc.property(values, (value) => {
      const bound = shown(value);
      const { lowest, highest } = storedBounds({ lowest: bound, highest: bound }, column, columns);
      expect(lowest <= value && value <= highest).toBe(true);
      expect([shown(lowest), shown(highest)]).toEqual([bound, bound]);
    }),
    { seed: 1, numRuns: 50 },
  );
});

test.each([
  [{ filter: 'CI between…', lowest: 52 }, ['2', '3', '4']],
  [{ filter: 'CI between…', highest: 52 }, ['1', '2', '3']],
  [{ filter: 'ms between…', lowest: 1234.6 }, ['1', '2']],
  [{ filter: 'ms between…', highest: 1234.56789 }, ['1', '3', '4']],
  [{ filter: 'ms between…', lowest: 1234.6, exact: 1 }, ['2']],
  [{ filter: 'failed between…', lowest: 66.7 }, ['3']],
])('the filter %j lists %j', async (query, episodes) => {
  const rows = ['34040,1234.56789,0', '34050,1234.64,0.5', '34100,7,0.66666', '34120,8,0'];
  await withData(`ci_out,ms,failed,fault_code\n${rows.map((row) => `${row},0`).join('\n')}`, {
    tab: 'table',
    ...query,
  });
  await expectListed(episodes);
});

test.each([
  ['cpu\n0\n40%\n55%', 'cpu (%)'],
  ['cpu\n40%\n0.55', 'cpu'],
  ['series,cpu\na,40%\nb,55%', 'cpu (%)'],
  ['series,wait\na,40 ms\nb,55 ms', 'wait (ms)'],
])('the chart of %j is titled %s', async (text, title) => {
  await withData(text);
  expect(await screen.findByText(title, { selector: '.panel-title' })).toBeVisible();
});

test('an alert shows enough decimals to be above its threshold', async () => {
  await withData('ci_out\n29500');
  expect(await screen.findByRole('row', { name: /45\.01% 45\.00%/ })).toBeVisible();
});

test.each([
  ['ci_out,tokens,correct\n100,7,1\n200,9,0.5', ['Disagreement', 'correct', 'tokens']],
  ['latency,tokens,cost\n1,2,3\n4,5,6', ['latency', 'tokens', 'cost']],
  ['latency,fault\n1,false\n4,true', ['latency']],
  ['[{"prompt":"2+2?","responses":["4"],"expected":"4"}]', ['correct']],
  [
    '[{"prompt":"2+2?","responses":["4","5"],"expected":"4"}]',
    ['Disagreement', 'Caution', 'correct'],
  ],
])('%j is charted as %j', async (text, panels) => {
  await withData(text);
  await expectPanels(panels);
});

test('the last metric can be taken off the chart', async () => {
  const { user } = await withData('ci_out,tokens\n100,7\n200,9');
  await expectPanels(['Disagreement', 'tokens']);
  await user.click(screen.getByRole('button', { name: 'Metric' }));
  await user.click(await screen.findByRole('menuitem', { name: 'tokens' }));
  await expectPanels(['Disagreement']);
});

test('in a fleet, a series without a CI shows its own metric and is not called clean', async () => {
  await withData('series,ci_out,latency\nmodel,900,\ngateway,,850\ngateway,,1400');
  const row = await screen.findByRole('row', { name: /gateway/ });
  await waitFor(() => expect(row).toHaveTextContent(/Not scoredlatency1,4001,1252not checked/));
  await expectPanels(['Disagreement', 'latency']);
});

test.each([
  [
    ['latency_seconds{job="gateway", model="a, b"}', 'latency_seconds{job="gateway", model="c"}'],
    ['… model="a, b"', '… model="c"'],
  ],
  [
    ['AWS/Bedrock InvocationLatency small', 'AWS/Bedrock InvocationLatency large'],
    ['… small', '… large'],
  ],
  [['up{job="a"}', 'up{job="b"}'], undefined],
  [['What is the capital of France, in a word?', 'Name the largest planet'], undefined],
  [['gateway request latency in seconds', 'gateway request latency in seconds p95'], undefined],
])('the names %j are listed as %j', (names, short) => {
  expect(shortNames(names)).toEqual(short ?? names);
});

test('the fleet names labelled series by what tells them apart', async () => {
  const rows = ['x2k4p', 'm9q7z'].map(
    (pod) => `"wait{job=gateway, pod=gateway-7d9f8b6c5-${pod}}",2`,
  );
  await withData(['series,wait', ...rows].join('\n'));
  const links = within(await screen.findByRole('table', { name: 'Series' })).getAllByRole('link');
  expect(links.map(({ textContent }) => textContent)).toEqual(['… pod=…x2k4p', '… pod=…m9q7z']);
  expect(links[0]).toHaveAttribute('title', 'wait{job=gateway, pod=gateway-7d9f8b6c5-x2k4p}');
});

test('a share that is copied from the table reads back as the same share', async () => {
  const { user } = await withData('Episode\tState\tCI\tcorrect\n1\tStable\t2.0%\t75.0%');
  const figures = await screen.findByRole('region', { name: 'Key figures' });
  await user.selectOptions(within(figures).getByRole('combobox'), 'correct');
  await waitFor(() => expect(figures).toHaveTextContent('Mean0.75'));
});

test('overlaid answers differ by mark, and their share right is in percent', async () => {
  const rows = ['a', 'b'].flatMap((model) =>
    ['2+2?', '3+1?'].map((prompt) => ({ model, prompt, responses: ['4', '5'], expected: '4' })),
  );
  await withData(JSON.stringify(rows));
  expect(await screen.findByRole('row', { name: /Overlay a.* 100\.0% 50\.0% 2/ })).toBeVisible();
  const panel = await screen.findByRole('img', { name: /^correct of/ });
  await waitFor(() => expect(panel).toHaveTextContent('0%50%100%'));
  const marks = [...panel.querySelectorAll('.recharts-line > path:last-child')];
  expect(new Set(marks.map((mark) => mark.getAttribute('d'))).size).toBe(2);
});
