import { readFileSync } from 'node:fs';
import { chooseFiles, expect, test } from '../support/app';

const FOLDER = 'test/fixtures/vectors/other-tools';
const ARCHIVE = 'ZIP archive: Inspect .eval';

async function drop(page, name) {
  const dataTransfer = await page.evaluateHandle(
    ([name, bytes]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    },
    [name, [...readFileSync(`${FOLDER}/${name}`)]],
  );
  await page.getByRole('main').dispatchEvent('drop', { dataTransfer });
}

async function importAs(page, format, count) {
  const dialog = page.getByRole('dialog');
  const heading = dialog.getByRole('status').filter({ hasText: /^Read as/ });
  await expect(heading).toContainText(`Read as ${format}`);
  await expect(heading).toContainText(count);
  await dialog.getByRole('button', { name: 'Import', exact: true }).click();
  await expect(dialog).toBeHidden();
}

/** Each case has the file, its format, its count of episodes, and what the screen then shows. */
const FAMILIES = [
  ['promptfoo-json.json', 'JSON: promptfoo', '2 episodes', /Flip\)\s*66.7%.*2×.*Paris.*1×.*Lyon/],
  ['inspect-archive.eval', ARCHIVE, '2 episodes', /mockllm\/alpha.*Flip\)\s*66.7%.*Is ice cold/],
  ['lm-eval.jsonl', 'JSON Lines: lm-evaluation-harness', '2 episodes', /66.7%.*1×.*Valparaiso/],
  ['openai-batch.jsonl', 'JSON Lines: OpenAI Batch output', '2 episodes', /Highest\s*66.7%/],
  ['uqlm-frame.csv', 'CSV: UQLM', '2 episodes', /Flip\)\s*50.0%.*3×.*Paris.*4×.*yes/],
  ['long-csv.csv', 'CSV: one answer a row', '4 episodes in 2 series', /2 prompts · 2 models/],
  ['prometheus.json', 'JSON: Prometheus', '5 episodes in 2 series', /… model=beta\s*2\.5\s*2\.25/],
  ['cloudwatch-data.json', 'JSON: CloudWatch', '3 episodes', /InvocationLatency.*Highest\s*2,400/],
  ['datadog-v1.json', 'JSON: Datadog', '3 episodes', /Median\s*1\.75/],
  ['influx.csv', 'CSV: InfluxDB', '6 episodes in 2 series', /model=alpha\}\s*0\.6\s*0\.3/],
  ['mlflow.csv', 'CSV: MLflow', '6 episodes in 2 series', /accuracy.*0\.92\s*0\.91/],
  ['grafana-single.csv', 'CSV', '4 episodes', /Lowest\s*780.*Highest\s*1,400/],
];

for (const [name, format, count, result] of FAMILIES) {
  test(`a drop of ${name} is read as ${format}`, async ({ page }) => {
    await page.goto('/');
    await expect(page.getByRole('button', { name: /Paste data/ })).toBeVisible();
    await drop(page, name);
    await importAs(page, format, count);
    await expect(page.getByRole('main')).toContainText(result);
  });
}

test('an .eval can be chosen, and a log can be dropped on the Suites screen', async ({ page }) => {
  await chooseFiles(page, `${FOLDER}/inspect-archive.eval`);
  await importAs(page, ARCHIVE, '2 episodes');
  await expect(page.getByRole('table', { name: 'Prompts by models' })).toContainText('mockllm');

  await page.getByRole('link', { name: 'All suites' }).click();
  await drop(page, 'promptfoo-json.json');
  await importAs(page, 'JSON: promptfoo', '2 episodes');
  await expect(page.getByRole('table', { name: 'Prompts by models' })).toContainText('openai:chat');
});
