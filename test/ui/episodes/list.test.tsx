import { screen, waitFor, within } from '@testing-library/react';
import { expect, test } from 'vitest';
import { importInto } from '../../support/episodes';
import { renderApp } from '../../support/render-app';
import { runOf } from '../../support/runs';

const TEMPLATE = 'Classify this support ticket by category and urgency. Reply in JSON.\n\nTicket: ';
const ticket = (number) =>
  `Order ${number} has not come, although I paid for it more than two weeks ago. Code zebra${number}x.`;

async function openList() {
  const app = await renderApp('#/episodes', {
    prepare: async ({ api }) => {
      for (let number = 1; number <= 20; number++) {
        const answers = number === 17 ? ['billing', 'shipping'] : ['shipping', 'shipping'];
        await api.probes.save(runOf({ time: number, prompt: TEMPLATE + ticket(number), answers }));
      }
      await new Promise((resolve) => setTimeout(resolve, 2));
      await importInto(api, 'series,latency\neurope,1\neurope,2\nasia,3\nasia,4');
    },
  });
  const list = within(await screen.findByRole('navigation', { name: 'Datasets' }));
  const toggle = list.getByRole('button', { name: 'Series of m on Local' });
  const rows = () => list.queryAllByRole('link', { name: /Order|Classify/ });
  return { ...app, list, toggle, rows, search: list.getByRole('searchbox') };
}

test('a folded dataset says what is amiss, and opens with the worst in sight', async () => {
  const { user, list, toggle, rows } = await openList();
  expect(toggle).toHaveAttribute('aria-expanded', 'false');
  expect(rows()).toEqual([]);
  expect(list.getByRole('link', { name: /m on Local/ })).toHaveTextContent('20 series1 to look at');

  await user.click(toggle);
  expect(rows()).toHaveLength(8);
  expect(rows()[0]).toHaveTextContent('…Order 17 has not come');
  await user.click(list.getByRole('button', { name: 'Show 12 more' }));
  expect(new Set(rows().map((row) => row.textContent)).size).toBe(20);

  await user.click(rows()[5]);
  await user.click(toggle);
  expect(rows().map((row) => row.textContent)).toEqual([expect.stringContaining('Order 5 ')]);
});

test.each([
  ['ZEBRA12x', '1 of 22 series', ['Code zebra12x.']],
  ['local  zebra3x', '1 of 22 series', ['Order 3 ']],
  ['asia', '1 of 22 series', []],
  ['asia zebra', 'No series has all these words. Try fewer.', []],
  ['.*', 'No series has all these words. Try fewer.', []],
])('searching for %s looks in names and whole prompts', async (words, said, texts) => {
  const { user, list, rows, search } = await openList();
  await user.click(search);
  await user.paste(words);
  await list.findByText(said);
  expect(rows().map((row) => row.textContent)).toEqual(
    texts.map((text) => expect.stringContaining(text)),
  );

  await user.clear(search);
  await waitFor(() => expect(list.getByRole('link', { name: 'europe' })).toBeVisible());
});
