import { expect, expectAccessible, importText, test } from '../support/app';
import { DIP, EPISODES, latencyMonth, POOR, SPIKE } from '../support/latency-month';

/** Clicks a pixel to the side of an episode, half way up a panel or a lane. */
async function clickNear(page, name, episode) {
  const chart = page.getByRole('img', { name });
  await chart.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await chart.boundingBox();
  await page.mouse.click(x + 57 + ((width - 120) * (episode - 1)) / (EPISODES - 1), y + height / 2);
}

test('each part of a rule is drawn, dragged and explained on a month of latency', async ({
  page,
}) => {
  await importText(page, latencyMonth());
  await clickNear(page, 'latency as a line', SPIKE);
  await expect(page.locator('.pinned-episode')).toContainText('Episode 3,050');

  await page.getByRole('link', { name: 'Rules', exact: true }).click();
  const condition = page.getByRole('textbox', { name: 'Condition' });
  await condition.fill('latency - usual(latency, 1d) > 200 OR quality < 0.86');
  const why = page.getByRole('region', { name: 'Why' });
  await clickNear(page, 'latency as a line, with usual(latency, 1d)', DIP);
  await expect(why).toContainText('Episode 5,050');
  await expect(page.getByRole('tooltip')).toContainText(/Episode 5,050.*usual\(latency, 1d\)\d/);
  await page.keyboard.press('ArrowRight');
  await expect(why).toContainText('Episode 5,051');
  await expect(page.getByRole('tooltip')).toBeHidden();

  const { x, y, width, height } = await page
    .getByRole('slider', { name: /of latency/ })
    .boundingBox();
  await page.mouse.click(x + (width * SPIKE) / EPISODES, y + height / 2);
  await expect(why).toContainText(/Episode 3,050.*It fires on latency - usual/);

  await clickNear(page, /^Draft in view/, POOR);
  await expect(why).toContainText(/Not saved.*It fires on quality < 0\.86/);
  await expect(page.locator('.replay-key', { hasText: 'Fires on this' })).toContainText('quality');

  await page.getByRole('slider', { name: 'Threshold of quality' }).press('PageDown');
  await page.getByRole('slider', { name: /^Threshold of latency/ }).press('ArrowUp');
  await expect(condition).toHaveText('latency - usual(latency, 1d) > 210 OR quality < 0.85');
  await page.mouse.move(0, 0);
  await expectAccessible(page);
});

test('a click on a lane of a series pins the episode of its mark or firing', async ({ page }) => {
  const rows = Array.from({ length: EPISODES }, (_, index) => {
    const episode = index + 1;
    const ci = episode === SPIKE + 9 ? 40 : 5 + (index % 7);
    return `${ci}%,${episode === SPIKE ? 90 : 5}%,${episode === DIP},${episode === POOR ? 9 : 1}`;
  });
  await importText(page, `ci,ema,fault,cost\n${rows.join('\n')}`);
  const pinned = page.locator('.pinned-episode');
  for (const [name, episode] of [
    [/^Alerts in view/, SPIKE],
    [/^Failed in view/, DIP],
  ]) {
    const lane = page.getByRole('img', { name });
    const { x, y, height } = await lane.locator('.glyph').first().boundingBox();
    await page.mouse.click(x + 3, y + height / 2);
    await expect(pinned).toContainText(`Episode ${episode.toLocaleString('en-US')}`);
  }

  await page.getByRole('link', { name: 'Rules', exact: true }).click();
  await page.getByRole('button', { name: 'New rule' }).click();
  await page.getByRole('textbox', { name: 'Condition' }).fill('cost > 5');
  await page.getByLabel('For', { exact: true }).fill('');
  await page.getByRole('button', { name: 'Save', exact: true }).click();
  await expect(page.getByRole('button', { name: 'Version 1' })).toBeVisible();
  await page.getByRole('link', { name: 'Episodes', exact: true }).click();
  await clickNear(page, /^Rules in view: .*Firing/, POOR);
  await expect(pinned).toContainText('Episode 7,000');
});
