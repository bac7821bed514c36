import { chooseFiles, expect, test } from '../support/app';

test('the preview of a Prometheus reply shows values beside long labels', async ({ page }) => {
  const result = ['alpha', 'beta'].map((model, index) => ({
    metric: {
      __name__: 'llm_request_latency_seconds',
      instance: 'gateway-7d9f8b6c5-x2k4p:9090',
      job: 'gateway',
      model,
      namespace: 'production-europe-west',
    },
    values: [[1772359200, `${index}.75`]],
  }));
  const reply = JSON.stringify({ status: 'success', data: { resultType: 'matrix', result } });
  await chooseFiles(page, {
    name: 'latency.json',
    mimeType: 'application/json',
    buffer: Buffer.from(reply),
  });
  await expect(page.getByRole('dialog')).toContainText('Read as JSON: Prometheus');
  const row = page.getByRole('dialog').getByRole('row', { name: /model=beta/ });
  await expect(row.getByRole('cell', { name: '1.75' })).toBeInViewport();
});
