import { outcomeOf, read } from '../reading';

export const lines = (...records) => records.map((record) => JSON.stringify(record)).join('\n');

/** Reads a log, and lists each episode with its model, its scores and the answers behind them. */
export async function readLog(input, choices = {}) {
  const reading = await read(input, choices);
  const answers = reading.series.flatMap(({ name, answers }) =>
    answers.rows.map((row) => ({ model: name, ...row })),
  );
  const episodes = reading.rows.map((row, index) => ({ ...row, ...answers[index] }));
  return { ...reading, episodes };
}

export async function refusalOf(input, choices = {}) {
  const outcome = await outcomeOf(input, choices);
  return outcome.ok ? `It was read as ${outcome.reading.format}.` : outcome.refusal.message;
}
