import { spawnSync } from 'node:child_process';
import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { seededRandom } from '../../src/core/random';
import { report, timeEach } from '../support/measure';

const RULES = 200;
const EPISODES = 20;

/** A quarter of the rules read another series, and a quarter list every series by name. */
function rulesFile(names) {
  const kinds = [
    (above) => ({ when: `ci > ${above}`, for: 2 }),
    (above) => ({ when: `avg(ci, 5m) > ${above}` }),
    (above, at) => ({ when: `ci - ci(${names[at % names.length]}) > ${above}` }),
    (above) => ({ when: `ci > ${above}`, series: names }),
  ];
  const rules = Array.from({ length: RULES }, (_, at) => ({
    name: `Rule ${at}`,
    ...kinds[at % kinds.length](`${90 + (at % 10)}%`, at),
  }));
  return JSON.stringify({ format: 'waver-rules', version: 1, rules });
}

/** Each series gets an episode a minute, from minute `from` on. */
function episodesFile(names, from) {
  const random = seededRandom(from + 1);
  const rows = Array.from({ length: EPISODES }, (_, at) => {
    const time = new Date(Date.UTC(2026, 0, 1, 0, from + at)).toISOString();
    return names.map((name) => `${name},${time},${Math.floor(random() * 100)}%\n`).join('');
  });
  return `series,time,ci\n${rows.join('')}`;
}

/** Runs of the built command on `count` series: alone, and going on from an earlier run's state. */
function runsOn(folder, count) {
  const names = Array.from({ length: count }, (_, at) => `model_${at}`);
  const path = (name) => join(folder, `${count}-${name}`);
  writeFileSync(path('rules.json'), rulesFile(names));
  writeFileSync(path('earlier.csv'), episodesFile(names, 0));
  writeFileSync(path('later.csv'), episodesFile(names, EPISODES));
  const check = (file, ...flags) => {
    const args = [
      'dist/cli/waver.js',
      'check',
      path(file),
      '--rules',
      path('rules.json'),
      ...flags,
    ];
    expect(spawnSync(process.execPath, args, { stdio: 'ignore' }).status).toBe(2);
  };
  check('earlier.csv', '--state', path('earlier.json'));
  return {
    alone: () => check('later.csv'),
    withState: () => {
      copyFileSync(path('earlier.json'), path('state.json'));
      check('later.csv', '--state', path('state.json'));
    },
  };
}

test('the cost of check --rules grows in step with the series', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'waver-bench-'));
  try {
    const [few, many] = [runsOn(folder, 100), runsOn(folder, 1000)];
    for (const [kind, label] of Object.entries({ alone: '', withState: ' --state' })) {
      const times = await timeEach({ few: few[kind], many: many[kind] }, 3);
      report(`check --rules${label}, ${RULES} rules on 100 series`, times.few, 'ms');
      report('  1,000 series against that', times.many / times.few, 'x', { atMost: 13 });
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
});
