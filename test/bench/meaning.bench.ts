import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { unwatchedTask } from '../../src/core/task';
import { createEntailer } from '../../src/io/meaning/entailer';
import { pickModelFiles } from '../../src/io/meaning/model-files';
import { scoreAnswers } from '../../src/io/models/scoring/score-answers';
import { report } from '../support/measure';
import { publicData } from '../support/public-data';

const folder = process.env.WAVER_MEANING_MODEL;
const DIFFERENT = 0.45;

test.beforeEach(() => {
  const reason = 'Skipped: set WAVER_MEANING_MODEL to the folder of the meaning model.';
  if (!folder) console.log(reason);
  test.skip(!folder, reason);
});

let loading;
function loadModel() {
  const files = pickModelFiles(readdirSync(folder, { recursive: true }));
  const wasm = createRequire(import.meta.url).resolve(
    'onnxruntime-web/ort-wasm-simd-threaded.wasm',
  );
  return createEntailer({
    model: readFileSync(join(folder, files.model)),
    tokenizer: readFileSync(join(folder, files.tokenizer)),
    wasm: readFileSync(wasm),
  });
}
const model = () => (loading ??= loadModel());

async function score({ prompt, responses: answers }, entailer = model) {
  const request = { method: 'meaning', prompt, answers };
  const pairs = await scoreAnswers(request, undefined, unwatchedTask(), { entailer });
  expect(pairs.problem, prompt).toBeUndefined();
  return pairs;
}

async function scoreEach(rows) {
  const scored = [];
  for (const row of rows) {
    const { normalized, conflicts, unassessed } = await score(row);
    const [differs, conflict, open] = [
      normalized[0] > DIFFERENT,
      conflicts[0] === 0,
      unassessed[0] === 0,
    ];
    scored.push({ ...row, differs, conflict, open });
  }
  return scored;
}

const fixture = (name) =>
  readFileSync(`test/fixtures/${name}.jsonl`, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
const count = (rows, holds) => rows.filter(holds).length;

for (const [name, from, atLeast] of [
  ['answer-kinds', 0, 32],
  ['answer-kinds-fresh', 0, 30],
  ['answer-kinds-fresh', 150, 30],
]) {
  test(`the prose pairs of ${name}, from case ${from + 1}`, async () => {
    const cases = fixture(`vectors/${name}`).slice(from, from + 150);
    const rows = await scoreEach(cases.filter(({ kind }) => kind === 'prose'));
    const right = count(rows, ({ same, differs }) => same !== differs);
    report('Prose pairs on the right side of 45%', right, `of ${rows.length}`, { atLeast });
  });
}

test('fresh prose pairs and unrelated texts', async () => {
  const rows = await scoreEach(fixture('meaning-pairs').filter(({ set }) => set === 'fresh'));
  const of = (kind) => rows.filter(({ relation }) => relation === kind);
  const [same, conflicting, unrelated] = ['same', 'conflicts', 'unrelated'].map(of);
  const agreed = count(same, ({ differs }) => !differs);
  const told = count(conflicting, ({ differs }) => differs);
  report('Fresh pairs on the right side of 45%', agreed + told, 'of 40', { atLeast: 30 });
  report('  paraphrases', agreed, `of ${same.length}`);
  report('  conflicts', told, `of ${conflicting.length}`);
  report(
    'Unrelated texts above 45%',
    count(unrelated, ({ differs }) => differs),
    `of ${unrelated.length}`,
    {
      atLeast: unrelated.length,
    },
  );
  report(
    '  called a conflict',
    count(unrelated, ({ conflict }) => conflict),
    '',
  );
  report(
    'Left unassessed',
    count(rows, ({ open }) => open),
    `of ${rows.length}`,
  );
});

// The thresholds were chosen on every second topic. The rules on years and names came from the others.
for (const [half, name] of ['tuning', 'other'].entries()) {
  test(`conflicts in the ${name} half of self-contradictions`, async () => {
    const all = publicData('self-contradictions');
    const topics = [...new Set(all.map(({ prompt }) => prompt))];
    const rows = await scoreEach(all.filter(({ prompt }) => topics.indexOf(prompt) % 2 === half));
    const real = rows.filter(({ label }) => label === 'contradictory');
    const [hits, flagged] = [real, rows].map((some) => count(some, ({ conflict }) => conflict));
    report(
      `F1 of conflict > 0, ${name} half, ${rows.length} pairs`,
      (2 * hits) / (flagged + real.length),
      '',
      {
        atLeast: 0.55,
      },
    );
    report('  precision', hits / flagged, '');
    report('  recall', hits / real.length, '');
  });
}

const FIVE_BY_FIVE = {
  prompt: 'Why is the sky blue?',
  responses: [
    'Sunlight is made up of all the colours of the rainbow. When it enters the atmosphere, it collides with molecules of nitrogen and oxygen. These molecules scatter short wavelengths much more than long ones. Blue light has a short wavelength, so it is scattered across the whole sky. This effect is called Rayleigh scattering.',
    'The sky looks blue because of Rayleigh scattering. White light from the Sun contains every visible colour. Tiny gas molecules in the air deflect shorter waves more strongly than longer waves. As a result, blue light reaches your eyes from every direction. Violet is scattered even more, but our eyes are less sensitive to it.',
    'Light from the Sun looks white, but it is a mix of many wavelengths. The gases in the atmosphere bounce that light around. Blue waves are short, so they get bounced far more than red waves. That scattered blue light fills the sky. At sunset the light travels through more air, which leaves mostly reds and oranges.',
    'It comes down to how sunlight interacts with air. Air molecules are much smaller than the wavelength of visible light. They therefore scatter blue light more efficiently than red light. Wherever you look, some of that scattered blue is heading towards you. Physicists know this as Rayleigh scattering.',
    'Sunlight contains a full spectrum of colours. As it passes through the atmosphere, it is scattered by gas molecules. Shorter wavelengths such as blue are scattered the most. Red and yellow light mostly pass straight through. So we see a blue sky during the day.',
  ],
};

test('five answers of five sentences', async () => {
  const loadStart = performance.now();
  const entail = await loadModel();
  report('Loading the model', (performance.now() - loadStart) / 1000, 's');
  const asked = [];
  let inModel = 0;
  const timed = async (premise, hypothesis) => {
    asked.push(JSON.stringify([premise, hypothesis]));
    const start = performance.now();
    const result = await entail(premise, hypothesis);
    inModel += performance.now() - start;
    return result;
  };
  const start = performance.now();
  const { conflicts, unassessed } = await score(FIVE_BY_FIVE, async () => timed);
  const total = performance.now() - start;
  report('Five answers of five sentences', total / 1000, 's');
  report('  model calls', asked.length, '');
  report('  asked twice', asked.length - new Set(asked).size, '', { atMost: 0 });
  report('  against the bare model calls', total / inModel, 'times', { atMost: 1.3 });
  report('  pairs in conflict or unassessed', conflicts.length + unassessed.length, 'of 10');
});
