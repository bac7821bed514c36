/** What is wrong now: the open firings and the standing changes, gathered by what they are about. */
import { beforeAndAfter, type AnswerTally } from '../../core/change';
import { groupBy } from '../../core/group-by';
import type { Assessment, Omission } from '../../core/triage/assess';
import type { RuleOnSeries } from '../../core/triage/history';
import type { FiringRecord } from '../../io/storage/records/firings';
import type { SeriesRecord } from '../../io/storage/records/series';
import type { Store } from '../../io/storage/store';
import { namesOf } from '../timeline';
import {
  byOwner,
  findLastRuns,
  learningOf,
  openFirings,
  provenanceOf,
  readLastAnswers,
  type LastAnswers,
  type Provenance,
} from './series-facts';

const PROMPTS_SHOWN = 2;
const SET_ASIDE = [
  'snoozed',
  'noise',
  'test',
  'acknowledged',
  'addressed',
] as const satisfies Omission[];

export interface Finding extends Provenance {
  /** The series with the change or, without one, that of the worst firing. */
  seriesId: string;
  /** The model or, for imported data, the series. */
  subject: string;
  members: (Pick<RuleOnSeries, 'seriesId' | 'series' | 'probe'> & { rule?: string })[];
  change?: string;
  /** The worst of its open firings. A change has none where no rule watches for it. */
  firing?: FiringRecord;
  /** When the first of its open firings began. */
  firingSince?: number;
  isCritical: boolean;
  /** Why the inbox leaves out all of its firings, if a person has seen to that. */
  setAside?: (typeof SET_ASIDE)[number];
  /** The time of the series' last episode. */
  time?: number;
  /** The answers of the prompts that changed most clearly. A lone prompt has no title. */
  moves?: { title?: string; before: AnswerTally; after: AnswerTally }[];
  /** How the model or fingerprint that the server names changed along with the answers. */
  servedChange?: string;
  last?: LastAnswers;
}

const isCritical = (firing: FiringRecord): boolean => firing.criticalFrom !== undefined;

/** Gives the series of a suite's column for that of each of its prompts that may be in a finding. */
async function readOwners(store: Store): Promise<Map<string, string>> {
  const owners = new Map<string, string>();
  for (const series of store.all('series')) {
    if (!series.change || !series.id.startsWith('suite-')) continue;
    for (const key of (await learningOf(store, series)).histories.keys())
      owners.set(key, series.id);
  }
  for (const { seriesId, suiteSeriesId } of openFirings(store))
    if (suiteSeriesId) owners.set(seriesId, suiteSeriesId);
  return owners;
}

/** `shownOwners` gives the series of a suite's column for that of each prompt in its latest run. */
export async function listFindings(
  store: Store,
  assessments: readonly Assessment[],
  shownOwners: ReadonlyMap<string, string>,
): Promise<Finding[]> {
  const owners = new Map([...(await readOwners(store)), ...shownOwners]);
  const assessed = new Map(
    assessments.map((one) => [`${one.subject.ruleId} ${one.subject.seriesId}`, one]),
  );
  const asideOf = ({ ruleId, seriesId }: FiringRecord): Finding['setAside'] => {
    const { trouble, leftOut } = assessed.get(`${ruleId} ${seriesId}`) ?? {};
    return trouble ? undefined : SET_ASIDE.find((reason) => leftOut?.[reason]);
  };
  const signs: { series: SeriesRecord; firing?: FiringRecord }[] = [
    ...openFirings(store).flatMap((firing) => {
      const series = store.get('series', firing.seriesId);
      return series ? { series, firing } : [];
    }),
    ...store.all('series').flatMap((series) => (series.change ? { series } : [])),
  ];
  const groups = groupBy(signs, ({ series }) => owners.get(series.id) ?? series.id);
  const findings = [...groups].map(([ownerId, group]): Finding => {
    const firings = group
      .flatMap(({ firing }) => firing ?? [])
      .sort((a, b) => Number(isCritical(b)) - Number(isCritical(a)) || a.fromTime - b.fromTime);
    const changed = group.map(({ series }) => series).filter(({ change }) => change);
    const series =
      changed.find(({ id }) => id === ownerId) ??
      changed[0] ??
      store.get('series', firings[0]!.seriesId)!;
    const asides = firings.map(asideOf);
    const names = namesOf(store, series);
    return {
      ...provenanceOf(store, series),
      seriesId: series.id,
      subject: names.probe?.model ?? names.series,
      members: group.map((sign) => ({
        ...namesOf(store, sign.series),
        seriesId: sign.series.id,
        rule: sign.firing?.rule.name,
      })),
      change: series.change?.sentence,
      firing: firings[0],
      firingSince: firings[0] && Math.min(...firings.map(({ fromTime }) => fromTime)),
      isCritical: firings.some(isCritical),
      setAside: asides.every(Boolean) ? asides[0] : undefined,
      time: series.times?.last,
    };
  });
  const rankOf = ({ setAside, isCritical, change }: Finding): number =>
    4 * Number(!setAside) + 2 * Number(isCritical) + Number(change !== undefined);
  return findings.sort(
    (a, b) => byOwner(a, b) || rankOf(b) - rankOf(a) || (b.time ?? 0) - (a.time ?? 0),
  );
}

/** Adds the answers: those before and since a change, or else the last run's. */
export async function withEvidence(store: Store, finding: Finding): Promise<Finding> {
  const series = store.get('series', finding.seriesId);
  if (!series) return finding;
  if (!series.change) {
    const run = (await findLastRuns(store, [series])).get(series.id);
    return { ...finding, last: run && (await readLastAnswers(store, series, run)) };
  }
  const { standing, histories } = await learningOf(store, series);
  const [served] = await store.history.find('runs', 'servedChange', {
    under: [series.id],
    from: series.change.since,
    limit: 1,
  });
  const moves = standing.prompts
    .slice(0, Math.min(standing.changedCount, PROMPTS_SHOWN))
    .map(({ key, title, field }) => ({
      title: standing.promptCount > 1 ? title : undefined,
      ...beforeAndAfter(histories.get(key)!, field),
    }));
  return { ...finding, moves, servedChange: served?.servedChange };
}
