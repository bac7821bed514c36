import { test } from '@playwright/test';
import { FULL_SCALE } from '../../src/core/episodes/fields';
import { seededRandom } from '../../src/core/random';
import { heatMapOf } from '../../src/core/rules/tuning/heat-map';
import { report, timeEach } from '../support/measure';
import { replayRule } from '../support/rule-cases';
import { tuningOf } from '../core/rules/tuning/tuning-of';

const LENGTH = 1_000_000;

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
