export const hour = (count) => new Date(Date.UTC(2026, 0, 1, count)).toISOString();

export const asLog = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join('');

/** Rows an hour apart, in which `answer` is given `samples` times. */
export function answered(answer, count, from = 0, { samples = 5, ...more } = {}) {
  return Array.from({ length: count }, (_, at) => ({
    time: hour(from + at),
    prompt: 'Capital of France?',
    responses: Array(samples).fill(answer),
    ...more,
  }));
}

export const PARIS_THEN_LYON = [...answered('Paris', 10), ...answered('Lyon', 4, 10)];
export const LYON_ROSE = 'Since episode 11, Lyon rose from 0% to 100%.';
export const CHANGED = { name: 'Changed', when: 'answers_changed == 1', cooldown: '30d' };
