import { expect, test } from '@playwright/test';
import { readEpisodes } from '../../src/core/formats/read';
import { sourceOf } from '../../src/core/formats/text/blob-source';
import { report } from '../support/measure';

const MODELS = 2;
const ROUNDS = 10;
const TEAMS = ['billing', 'shipping', 'accounts', 'returns', 'security'];
const WORDINGS = [
  (ticket, team) => `Ticket ${ticket} should go to the ${team} team, which handles such requests.`,
  (ticket, team) => `The ${team} team takes ticket ${ticket}, since it concerns their work.`,
  (ticket, team) => `I would send ticket ${ticket} to the ${team} team and tell the customer so.`,
];

/** The log goes through all the prompts again and again, so a prompt's answers lie far apart. */
function log(rows, prompts) {
  const lines = Array.from({ length: rows }, (_, row) => {
    const ticket = Math.floor(row / MODELS) % prompts;
    const chance = (Math.imul(row + 1, 0x9e3779b1) >>> 8) % 997;
    const team = TEAMS[(ticket + Number(chance % 11 === 0)) % TEAMS.length];
    const outcome = chance < 10 ? ',timeout' : `"${WORDINGS[chance % 3](ticket, team)}",`;
    const time = new Date(Date.UTC(2026, 2, 1) + row * 1000).toISOString();
    return `${time},model ${row % MODELS},Which team should take ticket ${ticket}?,${outcome},${300 + chance}\n`;
  });
  return new Blob([`time,model,prompt,response,error,latency_ms\n${lines.join('')}`]);
}

/** Processor time, which other work on the machine disturbs less than the clock. */
async function secondsToRead(file, prompts) {
  const start = process.cpuUsage();
  const { reading } = await readEpisodes(sourceOf(file), {});
  const { user, system } = process.cpuUsage(start);
  expect(reading.series.map(({ episodes }) => episodes.length)).toEqual([prompts, prompts]);
  return (user + system) / 1e6;
}

for (const [name, promptsIn] of [
  ['five answers a prompt', (rows) => rows / MODELS / 5],
  ['1,250 prompts', () => 1250],
]) {
  test(`500,000 rows of one answer, ${name}`, async () => {
    test.setTimeout(600_000);
    const small = log(50_000, promptsIn(50_000));
    // The first reading warms the code up.
    await secondsToRead(small, promptsIn(50_000));
    // A shared machine's speed drifts, so as much work is timed in small files, around the large one.
    let [usual, large] = [0, 0];
    for (let round = 0; round < ROUNDS; round++) {
      if (round === ROUNDS / 2)
        large = await secondsToRead(log(500_000, promptsIn(500_000)), promptsIn(500_000));
      usual += (await secondsToRead(small, promptsIn(50_000))) / ROUNDS;
    }
    report(`${name}: 50,000 rows`, usual, 's');
    report(`${name}: 500,000 rows`, large, 's');
    report(`${name}: 500,000 rows against 50,000`, large / usual, 'times', { atMost: 13 });
  });
}
