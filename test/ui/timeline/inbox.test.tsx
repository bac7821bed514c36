import { screen, waitFor, within } from '@testing-library/react';
import { expect, test } from 'vitest';
import { importInto, THREE_ALERTS } from '../../support/episodes';
import { renderApp } from '../../support/render-app';
import { alternating, watchedSeries } from '../../support/watched-series';

async function openWith(valuesByName) {
  const app = await renderApp('#/timeline', {
    prepare: async ({ api }) => {
      for (const [name, values] of Object.entries(valuesByName)) {
        await (await watchedSeries(api, name)).append(values);
      }
    },
  });
  const inbox = within(await screen.findByRole('region', { name: 'Inbox' }, { timeout: 10_000 }));
  const press = async (name) => app.user.click(await inbox.findByRole('button', { name }));
  return { ...app, inbox, press };
}

test('an item gives its reasons and its evidence, and counts in the side bar', async () => {
  const { inbox } = await openWith({ Model: [0.5, 0.6, 0.5] });
  const item = await inbox.findByRole('listitem', { name: 'High CI on Model' });
  expect(
    within(item)
      .getAllByRole('definition')
      .map((one) => one.textContent),
  ).toEqual([
    'Nobody told: no channel',
    'Warning. Rose to 60% (threshold 45%)',
    'Still open after 3 episodes (2 h)',
  ]);
  for (const factor of ['Unheard', 'Severity', 'Duration'])
    expect(within(item).getByText(factor)).not.toHaveClass('visually-hidden');
  expect(inbox.getByRole('link', { name: 'Evidence' }).hash).toMatch(/^#\/timeline\?firing=./);
  await screen.findByRole('link', { name: 'Timeline, 1 open item' });
});

test.each([
  ['Acknowledge', '1 acknowledged'],
  ['Mark as addressed', '1 addressed'],
  ['Mark as noise', '1 marked as noise'],
  ['Mark as a test series', '1 on a test series'],
  ['Snooze the rule for a day', '1 snoozed'],
])('%s can be undone, at once or later', async (name, leftOut) => {
  const { inbox, press, user } = await openWith({ Model: [0.6] });
  for (const back of ['Undo', /^Restore/]) {
    await press(name === 'Acknowledge' ? name : 'More actions');
    if (name !== 'Acknowledge') await user.click(await screen.findByRole('menuitem', { name }));
    await inbox.findByText(`Left out: ${leftOut}.`);
    inbox.getByText('Nothing missed');
    await press(back);
    await inbox.findByText('1 open item');
  }
});

test('what is held back can be shown', async () => {
  const { inbox, press } = await openWith(
    Object.fromEntries([...'abcdefghi'].map((name) => [name, [0.6]])),
  );
  await inbox.findByText(/4 more held back/);
  expect(inbox.getAllByRole('listitem')).toHaveLength(5);
  await press('Show all');
  await waitFor(() => expect(inbox.getAllByRole('listitem')).toHaveLength(9));
});

test('a click applies the fix for a flapping rule', async () => {
  const { api, inbox, press } = await openWith({ Model: alternating(4) });
  await inbox.findByText(/brief firings 4 → 0, all firings 4 → 1/);
  inbox.getByText('Fix, for every series that the rule covers: clear only when ci < 40.5%.');
  await press('Apply fix');
  await inbox.findByText('Nothing missed');
  expect(api.rules.list()[0].rule.clearWhen).toBe('ci < 40.5%');
});

test('names stay text in the digest', async () => {
  const { press } = await openWith({ '[x](http://y) <b> @all': [0.6] });
  await press('Copy digest');
  expect(await navigator.clipboard.readText()).toContain(
    '- P1 **High CI** on \\[x\\](http\\://y) \\<b\\> @\u200ball, from',
  );
});

test('the digest spells out characters that would drive a terminal or reorder text', async () => {
  const { press } = await openWith({ 'a\u001b[2J\u009b\u202ez': [0.6] });
  await press('Copy digest');
  const digest = await navigator.clipboard.readText();
  expect(digest).toContain(String.raw`on a\\u001b\[2J\\u009b\\u202ez, from`);
  expect(digest.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\p{Bidi_Control}]/u);
});

test('with nothing watched it does not claim that nothing was missed', async () => {
  await renderApp('#/timeline', { prepare: ({ api }) => importInto(api, THREE_ALERTS) });
  await screen.findAllByText('Nothing is being watched');
  expect(screen.queryByText('Nothing missed')).toBeNull();
});
