// `ago` and `usual` as their description reads, to check the fast evaluator against.

/** The lower median of the gap that `sought` falls in and fifteen on each side, or those before. */
function usualStep(times, sought) {
  const gaps = times.slice(1).map((time, at) => time - times[at]);
  const around = gaps.slice(0, times.findIndex((time) => time > sought) + 15).slice(-31);
  return around.sort((a, b) => a - b)[Math.floor((around.length - 1) / 2)];
}

/** The positions of the episodes at the nearest earlier time, if that is within a usual step. */
function positionsBefore(rows, at, window, periods) {
  if ('episodes' in window) return [at - periods * window.episodes].filter((each) => each >= 0);
  if (rows[at].time === undefined) return [];
  const sought = rows[at].time - periods * window.ms;
  const times = [...new Set(rows.slice(0, at + 1).flatMap(({ time }) => time ?? []))];
  const distance = (time) => Math.abs(time - sought);
  const [nearest] = times.slice(0, -1).sort((a, b) => distance(a) - distance(b) || a - b);
  if (!(distance(nearest) <= usualStep(times, sought))) return [];
  return rows.flatMap(({ time }, index) => (time === nearest ? index : []));
}

export function naiveSeasonal({ name, window }, rows, at, valueAt) {
  const isKnown = (index) => !Number.isNaN(valueAt(index));
  const positions = (name === 'ago' ? [1] : [1, 2, 3, 4, 5]).flatMap(
    (periods) => positionsBefore(rows, at, window, periods).find(isKnown) ?? [],
  );
  const values = [...new Set(positions)].map(valueAt).sort((a, b) => a - b);
  if (values.length < (name === 'ago' ? 1 : 2)) return NaN;
  const middle = (values.length - 1) / 2;
  return (values[Math.floor(middle)] + values[Math.ceil(middle)]) / 2;
}
