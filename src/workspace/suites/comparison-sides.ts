/** What can be compared. A side is `suite:RUN:MODEL`, `series:ID` or `run:ID`. */
import type { MethodId } from '../../core/agreement/methods';
import { samplesOf } from '../../core/formats/scoring/recorded-samples';
import type { Answered } from '../../core/probes/comparison';
import { endpointLabel } from '../../core/probes/identity';
import { isMostlyUnusable, usableAnswers } from '../../core/probes/run';
import type { Sample } from '../../core/probes/sample';
import { shorten } from '../../core/text';
import type { Records } from '../../io/storage/records';
import type { Store } from '../../io/storage/store';
import { readRecorded } from '../series';
import { readRun } from '../probes';

const RUNS_OFFERED = 50;
const PROMPT_IN_LABEL = 40;

export interface SideOption {
  id: string;
  kind: 'suite' | 'series' | 'run';
  model: string;
  /** The suite, the dataset or the prompt. */
  subject: string;
  time?: number;
  datasetId?: string;
}

export interface SideRow extends Answered {
  /** The method that its answers were scored by. */
  method: MethodId;
  /** The parameters of the probe screen that show these answers. */
  address: { run: string } | { series: string; episode: number };
}

/** The latest records of a collection and those with the `chosen` ids, newest first. */
async function findOffered<C extends 'runs' | 'suiteRuns'>(
  { history }: Store,
  collection: C,
  chosen: readonly string[],
): Promise<Records[C][]> {
  const latest = await history.ids<'runs' | 'suiteRuns'>(collection, 'time', {
    backwards: true,
    limit: RUNS_OFFERED,
  });
  const records = await history.getMany(collection, [...new Set([...latest, ...chosen])]);
  return records.sort((a, b) => b.time - a.time);
}

/** Of runs and suite runs, only the latest and the `chosen` ones are offered. */
export async function sideOptions(store: Store, chosen: readonly string[]): Promise<SideOption[]> {
  const chosenIds = chosen.map((side) => side.split(':')[1] ?? '');
  const suites = (await findOffered(store, 'suiteRuns', chosenIds)).flatMap(
    ({ id, suiteId, time, models }) =>
      models.map(({ label }, index): SideOption => {
        const subject = store.get('suites', suiteId)?.name ?? '';
        return { id: `suite:${id}:${index}`, kind: 'suite', model: label, subject, time };
      }),
  );
  const recorded = store
    .all('series')
    .filter(({ hasAnswers }) => hasAnswers)
    .sort((a, b) => a.datasetId.localeCompare(b.datasetId) || a.position - b.position)
    .map(({ id, name, datasetId }): SideOption => {
      const subject = store.get('datasets', datasetId)?.name ?? '';
      return { id: `series:${id}`, kind: 'series', model: name, subject, datasetId };
    });
  const runs = (await findOffered(store, 'runs', chosenIds)).map(
    ({ id, model, endpointName, promptStart, episode, time }): SideOption => ({
      id: `run:${id}`,
      kind: 'run',
      model: endpointLabel({ model, name: endpointName }),
      subject: `${shorten(promptStart, PROMPT_IN_LABEL)}, episode ${episode}`,
      time,
    }),
  );
  return [...suites, ...recorded, ...runs];
}

function answersToCompare(samples: readonly Sample[]): string[] {
  return isMostlyUnusable(samples) ? [] : usableAnswers(samples);
}

const gone = (): Error => new Error('One of the two has been deleted. Choose another.');

export async function readSide(
  store: Store,
  side: string,
  pace: () => Promise<void>,
): Promise<SideRow[]> {
  const [kind, id = '', model] = side.split(':');
  if (kind === 'series') {
    if (!store.get('series', id)) throw gone();
    return (await readRecorded(store, id)).map((row) => {
      const { prompt, messages, expected, fields, method, episode } = row;
      const answers = answersToCompare(samplesOf(row));
      const address = { series: id, episode };
      return { prompt, messages, expected, fields, answers, method, address };
    });
  }
  const suiteRun = await store.history.get('suiteRuns', id);
  const ids = kind === 'run' ? [id] : suiteRun?.models[Number(model)]?.runIds;
  const kept = ids && (await store.history.getMany('runs', ids));
  if (!kept || (kept.length === 0 && ids?.length)) throw gone();
  const rows: SideRow[] = [];
  for (const { id: run } of kept) {
    await pace();
    const { settings, samples, pairs } = await readRun(store, run);
    const { prompt, messages, expected, fields, tools } = settings;
    const answers = answersToCompare(samples);
    rows.push({
      prompt,
      messages,
      expected,
      fields,
      tools,
      answers,
      method: pairs.method,
      address: { run },
    });
  }
  return rows;
}
