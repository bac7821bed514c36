/**
 * The meaning model is too slow to work under the store's lock. It compares a run's answers with
 * the usual ones beforehand, and the run takes the findings along into its transaction.
 */
import { UNCLEAR } from '../../core/agreement/meaning';
import { pairsOf, relationsOf } from '../../core/agreement/pairs';
import { referencesOf, type Finding } from '../../core/change';
import { seriesIdOf } from '../../core/probes/identity';
import { isMostlyUnusable, usableAnswers, type Run } from '../../core/probes/run';
import type { Task } from '../../core/task';
import { scoreAnswers } from '../../io/models/scoring/score-answers';
import type { Store } from '../../io/storage/store';
import type { Workspace } from '../workspace';
import { readChangeState } from './learnt';
import { baselineOf, type RelatedRun } from './observations';

const COMPARING = 'Comparing with the usual answers';
const MOST_ANSWERS = 10;

interface Options {
  /** The texts to compare with, by prompt. Without them those of the run's own series are read. */
  references?: ReadonlyMap<string, string[]>;
  /** It is called before the model is first needed. */
  onModel?: () => void;
}

/** Returns the texts that stand for the usual answers of each prompt of a series. */
export async function readReferences(
  store: Store,
  seriesId: string,
): Promise<Map<string, string[]>> {
  // A store that cannot be read is reported when the run is saved.
  const learnt = await readChangeState(store, seriesId).catch(() => undefined);
  return new Map(learnt?.state?.prompts.map((history) => [history.key, referencesOf(history)]));
}

async function ownReferences(store: Store, seriesId: string): Promise<string[]> {
  const learnt = (await readReferences(store, seriesId)).get(seriesId);
  return learnt ?? (await baselineOf(store, seriesId))?.answers.slice(0, 1) ?? [];
}

/** Adds the findings to a run that the model has scored. Only a cancel throws. */
export async function relateByMeaning(
  { store, entailer }: Workspace,
  run: RelatedRun,
  { signal, report }: Task,
  { references, onModel }: Options = {},
): Promise<RelatedRun> {
  const isRead = ({ problem, limit }: Run['pairs']): boolean =>
    !problem && (!limit || limit === UNCLEAR);
  if (run.pairs.method !== 'meaning' || !isRead(run.pairs) || isMostlyUnusable(run.samples))
    return run;
  const key = seriesIdOf(run);
  const answers = usableAnswers(run.samples);
  const own = relationsOf(run.pairs);
  const relations: Finding[] = [
    ...(run.relations ?? pairsOf(answers).map((texts, place) => ({ texts, relation: own[place] }))),
  ];
  const pairs = (references ? (references.get(key) ?? []) : await ownReferences(store, key))
    .filter((known) => !relations.some(({ texts }) => texts.includes(known)))
    .flatMap((known) =>
      [...new Set(answers)]
        .slice(0, MOST_ANSWERS)
        .map((answer): Finding['texts'] => [known, answer]),
    );
  const { prompt, fields } = run.settings;
  for (const [done, texts] of pairs.entries()) {
    const scores = await scoreAnswers(
      { method: 'meaning', answers: texts, prompt, fields },
      undefined,
      { signal, report: () => report({ label: COMPARING, fraction: done / pairs.length }) },
      { entailer, onFirstScores: done === 0 ? onModel : undefined },
    );
    signal.throwIfAborted();
    if (!isRead(scores)) return run;
    relations.push({ texts, relation: relationsOf(scores)[0] });
  }
  return { ...run, relations };
}
