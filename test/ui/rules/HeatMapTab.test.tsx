import { fireEvent, screen, within } from '@testing-library/react';
import { expect, test, vi } from 'vitest';
import { TuningCalls } from '../../../src/workspace/rules/tuning-calls';
import { startDraft, useDrafts } from '../../../src/ui/rules/drafts';
import { importInto, THREE_ALERTS } from '../../support/episodes';
import { renderApp } from '../../support/render-app';

// CodeMirror measures its text, which jsdom cannot.
Range.prototype.getClientRects = () => [];

test('a slow heat map shows its progress, is cancelled, and is drawn again', async () => {
  vi.spyOn(TuningCalls.prototype, 'heatMap').mockImplementationOnce(
    (id, rule, options, { report, signal }) =>
      new Promise((_, reject) => {
        report({ label: 'Drawing the map', fraction: 0.25 });
        signal.addEventListener('abort', () => reject(signal.reason));
      }),
  );
  const { user } = await renderApp('#/rules?tuning=heat-map', {
    prepare: ({ api }) => importInto(api, THREE_ALERTS),
  });
  expect(await screen.findByLabelText('Drawing the map')).toHaveAttribute('value', '0.25');
  await user.click(screen.getByText('Cancel'));
  await user.click(await screen.findByText('Draw it again'));
  expect(await screen.findByLabelText('Threshold against how long it holds')).toBeVisible();
});

async function openMap(rule) {
  const id = startDraft({ name: 'Mine', ...rule });
  const { user } = await renderApp(`#/rules?rule=${id}&tuning=heat-map`, {
    prepare: ({ api }) => importInto(api, 'ci,latency\n10%,1.5\n50%,2\n60%,9\n70%,3\n20%,1\n10%,2'),
  });
  const pick = async (label) => user.click((await screen.findAllByLabelText(label))[0]);
  return { user, pick, draft: () => useDrafts.getState()[id].rule };
}

test('a count has whole thresholds, on the map and in the rule', async () => {
  const { pick, draft } = await openMap({ when: 'count(ci > 45%, 3) >= 3' });
  await pick(/^At least 2 for 1 episode/);
  expect(draft().when).toBe('count(ci > 45%, 3) >= 2');
});

test.each([
  ['ci > 45%  or latency > 5', 'latency > 5', /^Above 4 for 2 ep/, 'ci > 45%  or latency > 4'],
  ['latency > 5 OR ci > 45%', 'ci > 45%', /^Above 60% for 2 ep/, 'latency > 5 OR ci > 60%'],
  ['NOT latency > 5', 'latency > 5', /^At most 2 for 2 ep/, 'NOT latency > 2'],
  ['latency > 5 * ci', 'latency > 5 * ci', /^A multiple of 14 for 2 ep/, 'latency > 14 * ci'],
])('a cell of %s moves only the threshold of %s', async (when, part, cell, expected) => {
  const { user, pick, draft } = await openMap({ when, clearWhen: 'latency < 2' });
  const picker = await screen.findByLabelText('Tune on');
  await user.selectOptions(picker, within(picker).getByText(`${part} (the draft)`));
  const chosen = picker.selectedIndex;
  await pick(cell);
  expect(draft()).toEqual({ name: 'Mine', when: expected, for: 2, clearWhen: 'latency < 2' });
  expect(picker.selectedIndex).toBe(chosen);
  expect(screen.queryByText(/replaces the draft/)).toBeNull();
});

test('Suggest starts from the chosen threshold of a longer rule, and says what it replaces', async () => {
  const { user, draft } = await openMap({ when: 'ci > 45% OR latency > 5' });
  const picker = await screen.findByLabelText('Tune on');
  await user.selectOptions(picker, within(picker).getByText('latency > 5 (the draft)'));
  await user.click(screen.getByText('Suggest'));
  expect(await screen.findByText(/replaces the draft/)).toHaveTextContent('one on latency.');
  await user.click(screen.getByText('Suggest rules'));
  await user.click((await screen.findAllByText('Apply'))[0]);
  expect(draft().when).toMatch(/^latency > [\d.]+$/);
});

const SETTINGS = { when: 'ci > 45%', criticalWhen: 'ci > 80%', clearWhen: 'ci < 30%' };

test('a cell says beforehand what it removes, and each click can be undone', async () => {
  const { user, pick, draft } = await openMap(SETTINGS);
  const tuning = within(await screen.findByLabelText('Tuning', { selector: 'section' }));
  const removed = '“Critical when ci > 80%” and “Clear only when ci < 30%”';
  await user.click(await tuning.findByText('Below'));
  expect(await tuning.findByText(`Applying removes ${removed}.`)).toBeVisible();
  await pick(/^Below .* for 2 episodes/);
  await pick(/^Below .* for 3 episodes/);
  expect(draft()).toEqual({ name: 'Mine', when: expect.stringMatching(/^ci < /), for: 3 });
  expect(await tuning.findByText(/^Applied/)).toHaveTextContent(`Removed ${removed}.`);
  await user.click(tuning.getByText('Undo'));
  expect(draft().for).toBe(2);
  await user.click(await tuning.findByText('Undo'));
  expect(draft()).toEqual({ name: 'Mine', ...SETTINGS });
});

test('a cell on another column keeps Critical when', async () => {
  const { user, pick, draft } = await openMap(SETTINGS);
  await user.selectOptions(await screen.findByLabelText('Tune on'), 'latency');
  await screen.findByText('Applying removes “Clear only when ci < 30%”.');
  await pick(/^Above [\d.]+ for 1 episode/);
  expect(draft()).toEqual({
    name: 'Mine',
    when: expect.stringMatching(/^latency > /),
    criticalWhen: 'ci > 80%',
  });
});

test.each([
  ['For', 'soon', /^Above 45% for 1 episode/, ''],
  ['Value', '4x', /^Above 45% for 1 episode/, '45'],
  ['Value', '4x', /^Above 45% for 2 episodes/, '45'],
])('a cell replaces unreadable text in %s, whatever it held before', async (label, ...rest) => {
  const [text, cell, expected] = rest;
  const { user, pick } = await openMap({ when: 'ci > 45%' });
  await screen.findAllByLabelText(cell);
  fireEvent.change(screen.getByLabelText(label), { target: { value: text } });
  await user.tab();
  await pick(cell);
  expect(screen.getByLabelText(label)).toHaveValue(expected);
  expect(screen.getByText('Save')).toBeEnabled();
});
