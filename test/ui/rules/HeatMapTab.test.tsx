import { screen } from '@testing-library/react';
import { expect, test, vi } from 'vitest';
import { TuningCalls } from '../../../src/workspace/rules/tuning-calls';
import { importInto, THREE_ALERTS } from '../../support/episodes';
import { renderApp } from '../../support/render-app';

// CodeMirror measures its text, which jsdom cannot.
Range.prototype.getClientRects = () => [];

test('a slow heat map shows its progress, is cancelled, and is drawn again', async () => {
  vi.spyOn(TuningCalls.prototype, 'heatMap').mockImplementationOnce(
    (id, rule, marked, { report, signal }) =>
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
