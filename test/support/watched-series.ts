import { importInto } from './episodes';
import { withCi1tRules } from './noisy-defaults';

const START = Date.UTC(2026, 0, 1);
const HOUR = 3_600_000;

/**
 * An imported series with an episode an hour, watched after the first. `append` takes CIs, which
 * only CI-1T's rules read, so those take the place of the starter rules.
 */
export async function watchedSeries(api, name = 'Model') {
  await withCi1tRules({ api });
  let hour = 0;
  const csv = (values) =>
    `series,time,ci_out,ci_ema_out,al_out\n${values
      .map(
        (ci) =>
          `"${name}",${new Date(START + hour++ * HOUR).toISOString()},${ci === null ? '' : Math.round(ci * 65535)},100,0`,
      )
      .join('\n')}`;
  const { datasetId, seriesIds } = await importInto(api, csv([0.1]), {
    target: { kind: 'new', name },
  });
  const [id] = seriesIds;
  await api.watch.set(id, true);
  const append = (values) => importInto(api, csv(values), { target: { kind: 'series', id } });
  return { id, datasetId, append };
}

export const alternating = (pairs) => Array(pairs).fill([0.46, 0.44]).flat();
