import { screen, within } from '@testing-library/react';
import { expect, test, vi } from 'vitest';
import { startDraft, useDrafts } from '../../../src/ui/rules/drafts';
import { TuningCalls } from '../../../src/workspace/rules/tuning-calls';
import { importInto } from '../../support/episodes';
import { renderApp } from '../../support/render-app';

// CodeMirror measures its text, which jsdom cannot.
Range.prototype.getClientRects = () => [];

const STARTS = [40, 100, 160, 220, 280];

/** `latency` rises in the first three incidents, and `errors` in the last two. */
async function openSuggest(starts) {
  const level = (some, episode) =>
    some.some((from) => from <= episode && episode < from + 8) ? 90 : 50 + (episode % 7);
  const rows = Array.from({ length: 320 }, (_, at) =>
    [STARTS.slice(0, 3), STARTS.slice(3)].map((some) => level(some, at + 1)).join(),
  );
  const id = startDraft({ name: 'Mine', when: 'latency > 1' });
  const { user } = await renderApp(`#/rules?rule=${id}&tuning=suggest`, {
    prepare: async ({ api }) => {
      const { seriesIds } = await importInto(api, ['latency,errors', ...rows].join('\n'));
      const periods = starts.map((from) => `${from},${from + 7}`);
      await api.tuning.importIncidents(seriesIds[0], periods.join('\n'));
    },
  });
  await screen.findByText('Try every metric');
  await user.click(screen.getByText('Suggest rules'));
  return { user, draft: () => useDrafts.getState()[id].rule };
}

test('a card leads with the later score, and the cards outlast applying one', async () => {
  const { user, draft } = await openSuggest(STARTS);
  const card = (await screen.findByText(/ OR errors > /, {}, { timeout: 20_000 })).closest('li');
  expect(card).toHaveTextContent(
    /^Best foundScore on later incidents, tuned without them0\.00 \(0 caught, 2 missed, 0 false\)Score fitted to 5 incidents1\.00/,
  );
  expect(card).toHaveTextContent('Expect much less than the fitted score.');
  expect(await screen.findByText(/^No rule holds up/, {}, { timeout: 20_000 })).toBeVisible();
  await user.click(within(card).getByText('Apply'));
  expect(draft().when).toMatch(/^latency > \d+ OR errors > \d+$/);
  expect(await within(screen.getByLabelText('Best found')).findByText('Applied')).toBeVisible();
});

test('a cancelled search keeps its cards, and says that it did not finish', async () => {
  const { suggest } = TuningCalls.prototype;
  vi.spyOn(TuningCalls.prototype, 'suggest').mockImplementationOnce(async function (...given) {
    await suggest.apply(this, given);
    const { signal } = given.at(-1);
    return new Promise((_, reject) =>
      signal.addEventListener('abort', () => reject(signal.reason)),
    );
  });
  const { user } = await openSuggest(STARTS.slice(0, 3));
  expect(await screen.findByLabelText('Recommended')).toHaveTextContent('Unchecked');
  await user.click(screen.getByText('Cancel'));
  expect(await screen.findByText(/^Stopped early/)).toBeVisible();
  expect(screen.getByLabelText('Recommended')).toHaveTextContent('3 caught');
});
