import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { seededRandom } from '../../src/core/random';
import { incidentRows, readPeriods } from '../../src/core/rules/tuning/read-incidents';
import { scoreOf } from '../../src/core/rules/tuning/score';
import { read } from '../core/formats/reading';
import { suggestFor, tuningOf } from '../core/rules/tuning/tuning-of';
import { chooseFiles, expect, test } from '../support/app';
import { laterScores } from '../support/later-scores';
import { percentile, report } from '../support/measure';
import { unevenSeason } from '../support/traffic';

const NAB = '../shared/data/nab';
/** What the best plain threshold with its timing scores, which the cards must not fall below. */
const PLAIN_FITS = {
  machine_temperature_system_failure: { caught: 4, missed: 0, false: 1 },
  nyc_taxi: { caught: 4, missed: 1, false: 0 },
  rogue_agent_key_updown: { caught: 2, missed: 0, false: 7 },
  ec2_cpu_utilization_fe7f93: { caught: 2, missed: 1, false: 0 },
};

const counts = (one) => `${one.caught} caught, ${one.missed} missed, ${one.false} false`;

async function nabTuning(name) {
  if (!existsSync(NAB)) {
    const reason = `Skipped: the public data set ${NAB} is absent.`;
    console.log(reason);
    test.skip(true, reason);
  }
  const [{ episodes }] = (await read(readFileSync(`${NAB}/${name}.csv`))).series;
  const rows = incidentRows(readFileSync(`${NAB}/${name}.incidents.csv`, 'utf8'));
  const incidents = readPeriods(rows).map((period, at) => ({ id: `${at}`, ...period }));
  return tuningOf({ when: 'value > 0' }, episodes, incidents);
}

/** Prints each way's mean scores, and returns the later ones by way. */
function reportWays(title, trials) {
  const means = trials[0].map(({ way }, at) => {
    const mean = (part) => trials.reduce((sum, trial) => sum + trial[at][part], 0) / trials.length;
    report(`${title}, ${way}: fitted ${mean('fitted').toFixed(2)}, later`, mean('later'), '');
    return [way, mean('later')];
  });
  return Object.fromEntries(means);
}

for (const [name, plain] of Object.entries(PLAIN_FITS)) {
  test(`Suggest on ${name}`, async () => {
    const { suggestions } = await suggestFor(await nabTuning(name));
    const best = Math.max(...suggestions.map(({ score }) => score.score));
    report(`Best fitted score on ${name}`, best, '', { atLeast: scoreOf(plain) });
    for (const { aim, changes, score, check } of suggestions) {
      const later = check ? `; later ${counts(check.later)}` : '';
      console.log(`  ${aim}: ${counts(score)}${later}: ${JSON.stringify(changes)}`);
    }
  });
}

test('ways of choosing a rule, at every split of the NAB series', async () => {
  const trials = [];
  for (const name of Object.keys(PLAIN_FITS)) {
    const tuning = await nabTuning(name);
    for (let count = 1; count < tuning.incidents.length; count++)
      trials.push(await laterScores(tuning, count));
  }
  reportWays(`${trials.length} NAB splits`, trials);
});

test('the middle of a patch does better on later incidents than the best point', async () => {
  for (const count of [3, 6]) {
    const trials = [];
    // The ranking's weights were set on seeds 1 to 40.
    for (let seed = 101; seed <= 160; seed++) {
      const { episodes, incidents } = unevenSeason(seed);
      trials.push(await laterScores(tuningOf({ when: 'latency > 0' }, episodes, incidents), count));
    }
    const { patch, point } = reportWays(`60 seasons tuned on ${count}`, trials);
    report('  the patch gains', patch - point, '', { atLeast: 0 });
  }
});

test('Suggest on a million episodes', async ({ page }) => {
  const random = seededRandom(1);
  const iso = (minute) => new Date(Date.UTC(2024, 0, 1, 0, minute)).toISOString();
  // The first metric is independent noise, which crosses a threshold as often as anything can.
  const rows = Array.from({ length: 1e6 }, (_, minute) => {
    const cycle = 400 + 200 * Math.sin((minute / 720) * Math.PI);
    const rise = minute % 50_000 >= 20_000 && minute % 50_000 <= 20_200 ? 100 : 0;
    return `${iso(minute)},${random().toFixed(4)},${Math.round(cycle + rise + 60 * random())}`;
  });
  const path = test.info().outputPath('million.csv');
  writeFileSync(path, `time,load,latency\n${rows.join('\n')}`);
  await chooseFiles(page, path);
  await page.getByRole('button', { name: 'Import', exact: true }).click({ timeout: 120_000 });
  await page.waitForURL(/episodes/);
  rmSync(path);
  await page.goto('/#/rules');
  const tuning = page.getByRole('region', { name: 'Tuning' });
  const button = (name) => tuning.getByRole('button', { name });
  const card = tuning.getByRole('list', { name: 'Suggestions' }).getByRole('listitem').first();
  const firstCards = async (title) => {
    const waits = [];
    for (let round = 0; round < 3; round++) {
      await page.reload();
      await tuning.getByRole('tab', { name: 'Suggest' }).click();
      await page.waitForTimeout(3000);
      await button('Suggest rules').click();
      const start = performance.now();
      await page.waitForFunction(() => document.querySelector('.suggestion'));
      waits.push((performance.now() - start) / 1000);
    }
    report(title, percentile(waits, 0.5), 's', { atMost: 2 });
  };
  await firstCards('Suggest’s first cards on a million episodes, no incidents');

  await tuning.getByRole('tab', { name: 'Incidents' }).click();
  await button('Import incidents').click();
  const starts = Array.from({ length: 20 }, (_, at) => 20_000 + at * 50_000);
  const periods = starts.map((minute) => `${iso(minute)},${iso(minute + 200)}`);
  const dialog = page.getByRole('dialog');
  await dialog.getByRole('textbox', { name: 'Incidents' }).fill(periods.join('\n'));
  await dialog.getByRole('button', { name: 'Import', exact: true }).click();
  await expect(dialog).toBeHidden();
  await firstCards('  with 20 incidents, and their check');
  const start = performance.now();
  await expect(tuning.getByRole('progressbar')).toBeHidden({ timeout: 180_000 });
  report('  the rest of the search, on two metrics', (performance.now() - start) / 1000, 's');
  await expect(card).toContainText(/tuned without them1\.00 .*usual\(latency/);
});
