import { expect, expectAccessible, test } from '../support/app';
import { addWebhook } from '../support/channel-page';
import { startWebhookServer } from '../support/webhook-server';

const RECEIVERS = [
  { name: 'Slack', kind: 'Slack', state: 'Sent' },
  { name: 'Discord', kind: 'Discord', state: 'Sent' },
  { name: 'Readable', kind: 'Webhook', state: 'Sent' },
  { name: 'No CORS', kind: 'Webhook', cors: false, state: 'Unconfirmed' },
  { name: 'Half CORS', kind: 'Webhook', cors: 'preflight-only', state: 'Unconfirmed' },
];

async function sendTest(row, state) {
  await row.getByRole('button', { name: 'Send a test' }).click();
  await expect(row.getByRole('status')).toContainText(state);
}

test('each channel gets its test once, and a receiver that is down has failed', async ({
  page,
}) => {
  for (const { name, kind, cors, state } of RECEIVERS) {
    const server = await startWebhookServer({ kind: kind.toLowerCase(), cors });
    try {
      const row = await addWebhook(page, server.url, { kind, name });
      await sendTest(row, state);
      expect(server.received).toHaveLength(1);
      if (cors === undefined && kind === 'Webhook')
        expect(server.posts[0]['content-type']).toBe('application/json');
      await server.stop();
      await sendTest(row, 'Failed');
    } finally {
      await server.close();
    }
  }
  expect(await page.content()).not.toContain('s3cret');

  // A headless browser has no desktop to show them on.
  await page.evaluate(() => {
    window.Notification = class {
      static permission = 'default';
      static requestPermission = async () => (this.permission = 'granted');
      constructor() {
        setTimeout(() => this.onshow());
      }
    };
  });
  await page.getByRole('button', { name: 'Add a channel' }).click();
  await page.getByLabel('Kind').selectOption('desktop');
  await page.getByRole('button', { name: 'Save' }).click();
  await sendTest(page.getByRole('listitem', { name: 'Desktop' }), 'Sent');

  await page.getByRole('listitem', { name: 'This app' }).getByRole('button').click();
  const toasts = page.getByRole('region', { name: 'New notices' });
  await toasts.getByRole('button', { name: 'Dismiss' }).press('Shift+Tab');
  await expectAccessible(page);
  await toasts.getByRole('button', { name: 'Dismiss' }).click();
  await expect(toasts).toBeHidden();
});
