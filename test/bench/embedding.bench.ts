import { expect, test } from '@playwright/test';
import { unwatchedTask } from '../../src/core/task';
import { scoreAnswers } from '../../src/io/models/scoring/score-answers';
import { report } from '../support/measure';
import { auroc, publicData } from '../support/public-data';

const { WAVER_LIVE_EMBEDDING_URL: baseUrl, WAVER_LIVE_EMBEDDING_MODEL: model } = process.env;

test('embedding beside answer on hotpotqa', async () => {
  if (!baseUrl || !model) {
    const reason = 'Skipped: set WAVER_LIVE_EMBEDDING_URL and WAVER_LIVE_EMBEDDING_MODEL.';
    console.log(reason);
    test.skip(true, reason);
  }
  const rows = publicData('hotpotqa');
  const isWrong = rows.map(({ label }) => label === 'wrong');
  const scorer = {
    endpoint: { id: 'bench', name: 'Embeddings', preset: 'custom', baseUrl, model, extraBody: {} },
  };

  for (const method of ['embedding', 'answer']) {
    const means = [];
    for (const { prompt, responses: answers } of rows) {
      const { normalized, problem } = await scoreAnswers(
        { method, answers, prompt },
        scorer,
        unwatchedTask(),
      );
      expect(problem, prompt).toBeUndefined();
      means.push(normalized.reduce((sum, score) => sum + score) / normalized.length);
    }
    const name = method === 'embedding' ? `embedding (${model})` : method;
    report(`hotpotqa, ${rows.length} questions, ${name}`, auroc(means, isWrong), 'AUROC');
  }
});
