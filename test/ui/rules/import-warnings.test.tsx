import { screen } from '@testing-library/react';
import { expect, test } from 'vitest';
import { writeRulesFile } from '../../../src/core/rules/rules-file';
import { renderApp } from '../../support/render-app';

test('an import puts doubts before its rules, and what only lacks data after them', async () => {
  const { user } = await renderApp('#/rules');
  await user.click(await screen.findByRole('button', { name: 'Import rules' }));
  await user.click(screen.getByLabelText('Rules file'));
  await user.paste(
    writeRulesFile([
      { name: 'Slow', when: 'latency > 900' },
      { name: 'Never', when: 'al > 9' },
    ]),
  );
  await screen.findByRole('list', { name: 'New and changed rules' });
  expect(screen.getByRole('dialog')).toHaveTextContent(
    /never.*latency > 900New.*“Slow” has no data here yet/,
  );
});
