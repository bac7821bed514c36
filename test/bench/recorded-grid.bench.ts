import { test } from '@playwright/test';
import { importInto } from '../support/episodes';
import { report } from '../support/measure';
import { publicData } from '../support/public-data';
import { asLog } from '../support/recorded-log';
import { startApi } from '../support/workspace';

const PAGE = { offset: 0, size: 25 };

/** Processor time, which other work on the machine disturbs less than the clock. */
async function timed(work) {
  const start = process.cpuUsage();
  const value = await work();
  const { user, system } = process.cpuUsage(start);
  return { value, ms: (user + system) / 1000 };
}

async function measure(name, rows, atMost) {
  const { api } = await startApi();
  const text = asLog(rows);
  const imported = await timed(() => importInto(api, text));
  const choice = { datasetId: imported.value.datasetId };
  const first = await timed(() => api.recorded.grid(choice, PAGE));
  const next = await timed(() => api.recorded.grid(choice, { ...PAGE, search: '7' }));
  report(`${name}: first grid`, first.ms, 'ms');
  report(`${name}: first grid, against the import`, first.ms / imported.ms, 'times', { atMost });
  report(`${name}: a search of it`, next.ms, 'ms');
}

const log = (promptOf) =>
  Array.from({ length: 100_000 }, (_, row) => ({
    model: `model ${row % 2}`,
    prompt: `Which team takes ticket ${promptOf(row >> 1)}?`,
    expected: 'billing',
    responses: ['billing', 'billing', row % 7 ? 'billing' : 'sales'],
  }));

test('the grid of 100,000 recorded rows', async () => {
  await measure(
    '20 prompts in turn',
    log((turn) => turn % 20),
    0.5,
  );
  await measure(
    'no prompt recurs',
    log((turn) => turn),
    1,
  );
});

test('the grid of the March and June primes', async () => {
  await measure('primes', publicData('gpt4-primes-march-june'), 2);
});
