import { existsSync, readFileSync } from 'node:fs';
import { test } from '@playwright/test';

/** The rows of a public data set. Call it inside a benchmark, which is skipped if the file is absent. */
export function publicData(name) {
  const path = `../shared/data/${name}.jsonl`;
  if (!existsSync(path)) {
    const reason = `Skipped: the public data set ${path} is absent.`;
    console.log(reason);
    test.skip(true, reason);
  }
  return readFileSync(path, 'utf8')
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

/** The chance that a positive scores above a negative, with a tie as half. One flag per score. */
export function auroc(scores, isPositive) {
  const positives = scores.filter((_, index) => isPositive[index]);
  const negatives = scores.filter((_, index) => !isPositive[index]);
  let wins = 0;
  for (const positive of positives)
    for (const negative of negatives) wins += (Math.sign(positive - negative) + 1) / 2;
  return wins / (positives.length * negatives.length);
}
