import { formatCount, formatPercent } from '../text';
import type { Episodes } from './columns';
import { FULL_SCALE } from './fields';
import { isInPercent, readShares, restsOnWording, standingOf, type PairShares } from './shares';
import { flagCount, momentsOf } from './statistics';
import { inSentence, WORDS } from './words';

const TREND_BEYOND = 0.03;
const JUMP_BEYOND = 0.15;

/** Means of CI and EMA are in steps. Whatever was not recorded is undefined. */
export interface RangeSummary extends PairShares {
  episodes: number;
  ci: number | undefined;
  ema: number | undefined;
  al: number | undefined;
  topAl: number | undefined;
  ghosts: number | undefined;
  warnings: number | undefined;
  faults: number | undefined;
  /** The share of right answers, where Waver measured it. */
  correct: number | undefined;
}

export interface EpisodeComparison {
  before: RangeSummary;
  after: RangeSummary;
  trend: 'degrading' | 'lessCorrect' | 'improving' | 'steady' | 'unknown';
  findings: string[];
}

function sideOf(episodes: Episodes): RangeSummary {
  const al = momentsOf(episodes.columns.get('al_out'));
  return {
    episodes: episodes.length,
    ci: momentsOf(episodes.columns.get('ci_out'))?.mean,
    ema: momentsOf(episodes.columns.get('ci_ema_out'))?.mean,
    al: al?.mean,
    topAl: al?.highest,
    ghosts: flagCount(episodes, 'ghost_confirmed'),
    warnings: flagCount(episodes, 'warn'),
    faults: flagCount(episodes, 'fault'),
    correct: isInPercent('correct', [...episodes.columns.keys()])
      ? momentsOf(episodes.columns.get('correct'))?.mean
      : undefined,
    ...readShares((name) => momentsOf(episodes.columns.get(name))?.mean),
  };
}

function* findingsOf(before: RangeSummary, after: RangeSummary): Generator<string> {
  if ([before, after].some(restsOnWording)) {
    yield 'Most pairs of answers were not assessed, so the disagreement tells only how their wording varies.';
  } else if (before.ci !== undefined && after.ci !== undefined) {
    const [from, to] = [before.ci / FULL_SCALE, after.ci / FULL_SCALE];
    if (Math.abs(to - from) > JUMP_BEYOND) {
      const verb = to > from ? 'jumped' : 'dropped';
      yield `Mean ${inSentence(WORDS.ci)} ${verb} from ${formatPercent(from)} to ${formatPercent(to)}.`;
    }
    const bandBefore = standingOf({ ...before, ci: before.ci }).label;
    const bandAfter = standingOf({ ...after, ci: after.ci }).label;
    if (bandBefore !== bandAfter) yield `The band changed from ${bandBefore} to ${bandAfter}.`;
  }
  if (before.topAl !== undefined && after.topAl !== undefined && after.topAl > before.topAl) {
    yield `The top ${inSentence(WORDS.al)} rose from ${before.topAl} to ${after.topAl}.`;
  }
  for (const [flag, label] of [
    ['ghosts', WORDS.ghost],
    ['faults', WORDS.fault],
  ] as const) {
    const [was, is] = [before[flag], after[flag]];
    if (is === undefined || is <= (was ?? 0)) continue;
    yield `${label} more often: ${formatCount(is)}, against ${was === undefined ? 'none recorded' : formatCount(was)}.`;
  }
}

export function compareEpisodes(first: Episodes, second: Episodes): EpisodeComparison {
  const [before, after] = [sideOf(first), sideOf(second)];
  const assessedCi = (side: RangeSummary): number =>
    restsOnWording(side) ? NaN : (side.ci ?? NaN);
  const change = (assessedCi(after) - assessedCi(before)) / FULL_SCALE;
  let trend: EpisodeComparison['trend'] = Number.isNaN(change) ? 'unknown' : 'steady';
  if (Math.abs(change) > TREND_BEYOND) trend = change > 0 ? 'degrading' : 'improving';
  // A model that turns steadily wrong lowers its CI, which must not pass for good news.
  const lost = (before.correct ?? NaN) - (after.correct ?? NaN);
  if (trend !== 'degrading' && lost > TREND_BEYOND) trend = 'lessCorrect';
  return { before, after, trend, findings: [...findingsOf(before, after)] };
}
