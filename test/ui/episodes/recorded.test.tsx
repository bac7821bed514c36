import { screen, waitFor } from '@testing-library/react';
import { expect, test } from 'vitest';
import { go, href } from '../../../src/ui/shell/address';
import { importInto } from '../../support/episodes';
import { renderApp } from '../../support/render-app';

const calling = (name) => ({ role: 'assistant', tool_calls: [{ name, arguments: { id: 7 } }] });
const CHAT = JSON.stringify({
  messages: [
    { role: 'user', content: 'Where is order 7?' },
    calling('find_order'),
    { role: 'tool', content: 'Lost in transit' },
    { role: 'user', content: [{ type: 'image_url', image_url: { url: 'parcel.png' } }] },
  ],
  responses: [calling('issue_refund'), calling('send_again')],
});

async function openEpisode(text, change?) {
  let series;
  const prepare = async ({ api, workspace }) => {
    [series] = (await importInto(api, text)).seriesIds;
    await change?.(workspace);
  };
  const app = await renderApp('#/', { prepare });
  go(href('probe', { series, episode: 1 }));
  return app;
}

test('an episode opens with its conversation', async () => {
  await openEpisode(CHAT);
  expect(await screen.findByRole('region', { name: 'Conversation' })).toHaveTextContent(
    /user: Where is order 7\? assistant: Calls find_order \{"id":7\} tool: Lost in transit.*parcel.png/,
  );
  expect(screen.queryByText(/scored again/)).toBeNull();
});

test('an episode that was stored with another score says so', async () => {
  await openEpisode(CHAT, async ({ store }) => {
    const [{ id }] = store.all('recorded');
    const rows = [{ episode: 1, method: 'answer', prompt: 'Where?', responses: ['Here', 'Here'] }];
    await store.transact((draft) => draft.putBlob(id, rows));
  });
  expect(await screen.findByText(/scored again/)).toHaveTextContent(
    'keeps the disagreement of 100.0%',
  );
});

test('a rule scores imported answers again, says how to keep it and can be reset', async () => {
  const responses = [1, 2].map((id) => JSON.stringify({ team: 'billing', id }));
  const { user } = await openEpisode(JSON.stringify({ prompt: 'Route it.', responses }));
  const verdict = () => screen.getByRole('region', { name: 'Verdict' });
  await user.click(await screen.findByRole('button', { name: 'Ignore id' }));
  expect(await screen.findByText(/give the rows/)).toHaveTextContent('{"id":"ignore"}');
  await waitFor(() => expect(verdict()).toHaveTextContent('Stable'));
  await user.click(await screen.findByRole('button', { name: 'Reset the rule for id' }));
  await waitFor(() => expect(verdict()).toHaveTextContent('Collapse'));
  expect(screen.queryByText(/give the rows/)).toBeNull();
});

test('an import by meaning offers the model that it lacks, and waits for it', async () => {
  const { user } = await renderApp('#/');
  await screen.findByRole('button', { name: /Paste data/ });
  await user.paste(CHAT);
  await screen.findByRole('table', { name: 'First rows' });
  const method = screen.getByLabelText('Compare answers by');
  await user.selectOptions(method, 'meaning');
  expect(screen.getByRole('button', { name: /^Download/ })).toBeVisible();
  expect(screen.getByRole('button', { name: 'Import' })).toBeDisabled();
  await user.selectOptions(method, 'answer');
  await waitFor(() => expect(screen.getByRole('button', { name: 'Import' })).toBeEnabled());
});
