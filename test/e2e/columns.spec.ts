import { expect, expectAccessible, test } from '../support/app';
import { startModelServer } from '../support/model-server';
import { monitorRows } from '../support/monitor-page';

const button = (page, name) => page.getByRole('button', { name, exact: true });

const suiteAt = (baseUrl) => ({
  format: 'waver-suite',
  version: 1,
  name: 'Tickets',
  models: [
    { name: 'Today', baseUrl, model: 'smol' },
    { name: 'Terse', baseUrl, model: 'smol', settings: { system: 'Be terse.' } },
    { name: 'Hosted', baseUrl, model: 'locked' },
  ],
  prompts: [
    {
      prompt: 'I was charged twice this month.',
      rewordings: [
        'You took my money TWICE! Fix it now or I am leaving.',
        'There are two charges.',
      ],
      expected: { urgency: 'low' },
    },
    { prompt: 'How do I change my password?' },
  ],
});

function reply({ body, prompt }) {
  if (body.model === 'locked') return { status: 401, body: { error: { message: 'Bad API key' } } };
  return JSON.stringify({ team: 'billing', urgency: prompt.includes('!') ? 'high' : 'low' });
}

test('a monitor asks every column, and a cell shows its answers by wording', async ({ page }) => {
  const server = await startModelServer({ reply });
  try {
    const buffer = Buffer.from(JSON.stringify(suiteAt(server.baseUrl)));
    await page.goto('/#/suites');
    await page
      .locator('input[type=file]')
      .first()
      .setInputFiles({ name: 'tickets.json', mimeType: 'application/json', buffer });
    await button(page, 'Monitor this').click();
    const dialog = page.getByRole('dialog');
    await expect(dialog.getByRole('list', { name: 'Columns to ask' })).toHaveText(
      'TodayTerseHosted',
    );
    await expect(dialog).toContainText('of 60 requests');
    await expectAccessible(page);
    await button(page, 'Start monitoring').click();
    await expect(monitorRows(page)).toContainText('could not ask Hosted: The server needs a key');
    await expect(monitorRows(page)).toContainText('41 of 500');
    expect(server.requests).toHaveLength(41);

    await page.goto('/#/probe?tab=history');
    await page.getByRole('link', { name: /charged twice.*Terse.*the wording moves/ }).click();
    const wordings = page.getByRole('region', { name: 'Wordings' });
    await expect(wordings).toContainText('The wording moves the answer');
    await expect(wordings).toContainText(/Rewording 1.*5 of 5.*high.*0 of 5 right.*Rewording 2/);
    await expectAccessible(page);
    await button(page, 'Sample 15 more').click();
    await expect(wordings).toContainText(/Rewording 1.*10 of 10.*high.*Rewording 2/);
  } finally {
    await server.close();
  }
});
