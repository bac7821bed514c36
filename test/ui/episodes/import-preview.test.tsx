import { render, screen } from '@testing-library/react';
import { expect, test } from 'vitest';
import { unwatchedTask } from '../../../src/core/task';
import { PreviewSummary } from '../../../src/ui/episodes/import/PreviewSummary';
import { answered, asLog, LYON_ROSE, PARIS_THEN_LYON } from '../../support/recorded-log';
import { startApi } from '../../support/workspace';

test('the preview of answers puts the plain words first', async () => {
  const { api } = await startApi();
  const rows = [
    { prompt: 'Peru?', responses: ['Lima', 'Cusco'] },
    { prompt: 'Chile?', responses: ['Santiago'] },
  ];
  const { preview } = await api.imports.preview(
    [{ blob: new Blob([asLog(rows)]) }],
    {},
    unwatchedTask(),
  );
  render(<PreviewSummary preview={preview} />);
  expect(screen.getByText(/^No disagreement \(CI\) for 1 row/)).toBeVisible();
  expect(screen.getByRole('columnheader', { name: 'Pairs in conflict (conflict)' })).toBeVisible();
  expect(screen.queryByRole('columnheader', { name: /fault/ })).toBeNull();
});

test('the preview names the first series whose answers have changed, and counts the rest', async () => {
  const { api } = await startApi();
  const rows = [
    ...answered('Paris', 3, 0, { model: 'steady' }),
    ...[...'abcde'].flatMap((model) => PARIS_THEN_LYON.map((row) => ({ ...row, model }))),
  ];
  const blob = new Blob([asLog(rows)]);
  const { preview } = await api.imports.preview([{ blob }], {}, unwatchedTask());
  render(<PreviewSummary preview={preview} />);
  expect(screen.getAllByText(/have changed/).map((lead) => lead.parentElement.textContent)).toEqual(
    [...'abc'].map((name) => `The answers of ${name} have changed. ${LYON_ROSE}`),
  );
  expect(screen.getByText('So have those of 2 more series.')).toBeVisible();
});
