import { existsSync, readFileSync } from 'node:fs';
import { test } from '@playwright/test';
import { FULL_SCALE } from '../../src/core/episodes/fields';
import { seededRandom } from '../../src/core/random';
import { heatMapOf } from '../../src/core/rules/tuning/heat-map';
import { incidentRows, readPeriods } from '../../src/core/rules/tuning/read-incidents';
import { scoreOf } from '../../src/core/rules/tuning/score';
import { suggest } from '../../src/core/rules/tuning/suggest';
import { read } from '../core/formats/reading';
import { report, timeEach } from '../support/measure';
import { replayRule } from '../support/rule-cases';
import { tuningOf } from '../core/rules/tuning/tuning-of';

const LENGTH = 1_000_000;
const NAB = '../shared/data/nab';

function noisyTuning(settings) {
  const random = seededRandom(1);
  // Independent noise crosses a threshold as often as anything can.
  const ci = Float32Array.from({ length: LENGTH }, () => Math.floor(random() * FULL_SCALE));
  const episodes = { length: LENGTH, columns: new Map([['ci_out', ci]]) };
  const incidents = Array.from({ length: 20 }, (_, at) => ({
    id: `${at}`,
    axis: 'episode',
    from: 1000 + at * 50_000,
    to: 1200 + at * 50_000,
  }));
  return tuningOf({ when: 'ci > 45%', ...settings }, episodes, incidents);
}

test('a 32 by 32 heat map of a million episodes', async () => {
  const plain = noisyTuning({});
  const held = noisyTuning({ keepFiringFor: 3, clearWhen: 'ci < 35%' });
  const ms = await timeEach(
    {
      plain: () => heatMapOf(plain, true, async () => {}),
      held: () => heatMapOf(held, true, async () => {}),
      replay: () => replayRule(plain.rule, plain.frame.episodes),
    },
    5,
  );
  report('Heat map, a million episodes of noise', ms.plain, 'ms', { atMost: 500 });
  report('  with keepFiringFor and clearWhen', ms.held, 'ms', { atMost: 500 });
  report('  faster than 1,024 replays by', (1024 * ms.replay) / ms.plain, 'times');
});

test('Suggest on a million episodes', async () => {
  const start = performance.now();
  await suggest(noisyTuning({}), 5, async () => {});
  report(
    'Suggest and its check, a million episodes of noise',
    (performance.now() - start) / 1000,
    's',
  );
});

for (const [name, grid] of [
  ['machine_temperature_system_failure', { caught: 3, missed: 1, false: 1 }],
  ['nyc_taxi', { caught: 4, missed: 1, false: 0 }],
  ['rogue_agent_key_updown', { caught: 2, missed: 0, false: 8 }],
  ['ec2_cpu_utilization_fe7f93', { caught: 2, missed: 1, false: 0 }],
]) {
  test(`Suggest does as well as a grid search on ${name}`, async () => {
    if (!existsSync(NAB)) {
      const reason = `Skipped: the public data set ${NAB} is absent.`;
      console.log(reason);
      test.skip(true, reason);
    }
    const [{ episodes }] = (await read(readFileSync(`${NAB}/${name}.csv`))).series;
    const rows = incidentRows(readFileSync(`${NAB}/${name}.incidents.csv`, 'utf8'));
    const incidents = readPeriods(rows).map((period, at) => ({ id: `${at}`, ...period }));
    const tuning = tuningOf({ when: 'value > 0' }, episodes, incidents);
    const { suggestions, check } = await suggest(tuning, 5, async () => {});
    const [{ score, changes }] = suggestions;
    const counts = (one) => `${one.caught} caught, ${one.missed} missed, ${one.false} false`;
    report(`Score on ${name}`, score.score, '', { atLeast: scoreOf(grid) });
    console.log(`  ${counts(score)}: ${JSON.stringify(changes)}`);
    if (check) report(`  on the later incidents (${counts(check.later)})`, check.later.score, '');
  });
}
