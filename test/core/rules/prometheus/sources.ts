import { fromRows } from '../../../../src/core/episodes/columns';
import { regularStep } from '../../../../src/core/rules/prometheus/step';

const START = Date.UTC(2030, 0, 1, 0, 0, 7);

/** `step` of null leaves the episodes without times. */
function stretchOf(rows, step) {
  const timed = rows.map((row, index) => (step ? { time: START + index * step, ...row } : row));
  return { episodes: fromRows(timed), offset: 0, firstTime: step ? START : undefined };
}

/** A list of one series, so that lists can be joined. */
export function sourceOf(rows, { name = 'main', step = 60_000, others = {} } = {}) {
  const stretches = Object.entries({ ...others, [name]: rows }).map(([other, each]) => [
    other,
    stretchOf(each, step),
  ]);
  const frame = { ...stretchOf(rows, step), others: new Map(stretches) };
  return [{ name, frame, step: regularStep(frame.episodes) }];
}

export const valueRows = (values) => values.map((value) => ({ value: value ?? undefined }));
