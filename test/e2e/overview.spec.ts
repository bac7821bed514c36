import { expectAccessible, expect } from '../support/app';
import { startMonitor } from '../support/monitor-page';
import { runPrompt, test, verdict } from '../support/probe-page';

const openOverview = (page) => page.getByRole('link', { name: 'Overview', exact: true }).click();
const group = (page, name) => page.getByRole('region', { name });

test('the overview follows a probe from its first run to a change of its model', async ({
  page,
  connect,
}) => {
  test.slow();
  const headline = page.getByRole('heading', { level: 1 });
  let urgency = 'high';
  await connect(() => JSON.stringify({ team: 'billing', urgency }));
  await openOverview(page);
  await expect(headline).toContainText('hold steady?');

  await page.goto('/#/probe');
  await runPrompt(page, 'Triage this ticket as JSON: I was charged twice.');
  await expect(verdict(page)).toBeVisible();
  await openOverview(page);
  await expect(headline).toHaveText('1 prompt got stable answers when last asked');
  await expect(page.getByText('Nothing is watching')).toBeVisible();
  await expectAccessible(page);

  await page.getByRole('link', { name: 'Set up a monitor' }).click();
  await expect(verdict(page)).toBeVisible();
  await startMonitor(page, { everySeconds: 1 });
  await openOverview(page);
  await expect(headline).toHaveText('The monitored answers are holding steady', {
    timeout: 60_000,
  });
  await expect(page.getByRole('link', { name: 'Add a channel' })).toBeVisible();

  urgency = 'low';
  await expect(headline).toContainText('have changed', { timeout: 60_000 });
  const attention = group(page, 'Needs attention');
  await expect(attention.getByRole('listitem')).toHaveCount(1);
  await expect(attention.getByRole('group', { name: 'Before' })).toContainText('urgency: high');
  await expect(attention.getByRole('group', { name: 'Since' })).toContainText('urgency: low');
  await expect(group(page, 'Monitors')).toContainText('Changed');
  await expectAccessible(page);

  await page.setViewportSize({ width: 390, height: 800 });
  await expect(page.getByRole('link', { name: 'Overview', exact: true })).toBeInViewport();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  await attention.getByRole('heading', { level: 3 }).getByRole('link').click();
  await expect(page.getByRole('region', { name: 'Answers changed' })).toBeVisible();
});

test('the sample is labelled on the overview, leads to its evidence and can be removed', async ({
  page,
}) => {
  test.slow();
  await page.goto('/');
  await page.getByRole('button', { name: /Explore the sample/ }).click();
  await expect(page.getByRole('link', { name: 'Tune a rule' }).first()).toBeVisible({
    timeout: 60_000,
  });
  await expect(group(page, 'Imported data')).toContainText('Synthetic sample');
  await expect(page.getByRole('link', { name: 'See the comparison' })).toBeVisible();
  await expectAccessible(page);

  await page.getByRole('link', { name: 'Tune a rule' }).first().click();
  await expect(page.getByRole('tab', { name: 'Suggest', selected: true })).toBeVisible();
  await openOverview(page);
  await page.getByRole('link', { name: 'See the comparison' }).click();
  await expect(page.getByRole('heading', { name: 'Compare' })).toBeVisible();
  await openOverview(page);
  await page.getByRole('button', { name: 'Remove the sample' }).click();
  await expect(page.getByRole('heading', { level: 1 })).toContainText('hold steady?');
});
