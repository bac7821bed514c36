import { expect, expectAccessible } from '../support/app';
import { startMonitor } from '../support/monitor-page';
import { test } from '../support/probe-page';

test('monitors that stop show without a reload, and a double click closes one item', async ({
  page,
  connect,
}) => {
  await connect(() => ({ status: 400, body: { error: { message: 'Down' } } }));
  for (const prompt of ['France?', 'Italy?']) {
    await page.getByLabel('Prompt', { exact: true }).fill(prompt);
    await startMonitor(page, { everySeconds: 1, dailyCap: 20 });
  }
  await page.getByRole('link', { name: /^Timeline/ }).click();
  const inbox = page.getByRole('region', { name: 'Inbox' });
  await expect(inbox.getByRole('listitem', { name: /^2 monitors are not/ })).toContainText(
    'Raise the cap',
    { timeout: 45_000 },
  );
  await expect(page.getByRole('link', { name: /3 open items, 2 monitors stopped/ })).toBeVisible();
  await expectAccessible(page);

  // The second click comes once the next row has slid under the pointer.
  const outages = inbox.getByRole('listitem', { name: /^Not answering on/ });
  await outages.first().getByRole('button', { name: 'Acknowledge' }).click();
  await expect(outages).toHaveCount(1);
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await inbox.getByRole('button', { name: 'Undo' }).click();
  await expect(inbox).toContainText('Undone.');
  await expect(outages).toHaveCount(2);

  await inbox.getByRole('button', { name: 'Acknowledge all' }).click();
  await expect(inbox).toContainText('1 open item');
  await expect(inbox).not.toContainText('Nothing missed');
});
