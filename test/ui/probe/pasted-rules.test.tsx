import { screen, waitFor } from '@testing-library/react';
import { expect, test } from 'vitest';
import '../../../src/ui/probe/ProbeScreen';
import { usePasted } from '../../../src/ui/probe/paste/paste-store';
import { renderApp } from '../../support/render-app';

const SLOW = { timeout: 10_000 };

test('a rule scores pasted answers again, and can be reset', async () => {
  usePasted.setState({ answers: [0.8, 0.9].map((score) => JSON.stringify({ ok: true, score })) });
  const { user } = await renderApp('#/probe?tab=paste');
  const press = async (name) => user.click(await screen.findByRole('button', { name }, SLOW));
  const expectVerdict = (band) =>
    waitFor(() => expect(screen.getByRole('region', { name: 'Verdict' })).toHaveTextContent(band));
  await press('Allow ±0.1 in score');
  await expectVerdict('Stable');
  expect(usePasted.getState().fields).toEqual({ score: 0.1 });
  await press('Reset the rule for score');
  await expectVerdict('Collapse');
  expect(usePasted.getState().fields).toBeUndefined();
});

test('removing rules for fields can be undone, down to the last', async () => {
  const fields = { score: 0.1, id: 'ignore' };
  usePasted.setState({ answers: ['', ''], fields });
  const { user } = await renderApp('#/probe?tab=paste');
  const press = async (name) => user.click(await screen.findByRole('button', { name }, SLOW));
  await press('Remove the rule for score');
  await press('Remove the rule for id');
  expect(usePasted.getState().fields).toBeUndefined();
  await press('Undo');
  expect(usePasted.getState().fields).toEqual({ id: 'ignore' });
  await press('Undo');
  expect(usePasted.getState().fields).toEqual(fields);
});
