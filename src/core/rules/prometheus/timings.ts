import { groupBy } from '../../group-by';
import { formatSome, inOneForm, shorten } from '../../text';
import { printSpan, sizeOf } from '../language/span';
import type { Frame } from '../engine/replay';
import { covers, lacksIn, seriesNamedBy, type CompiledRule } from '../rule';
import { anchorOf, hasWindow, type Scope } from './selectors';
import { DEFAULT_INTERVAL_MS, type GivenStep } from './step';

/** A stored series. Its frame holds every other series that a rule names. */
export interface Source {
  name: string;
  frame: Frame;
  /** Its regular step, if it has one. */
  step: number | undefined;
  /** The step that it roughly keeps to, if it has no regular one. */
  roughStep?: number;
}

/** The series for which one alert of a rule is written, because they share a step. */
export interface Timing {
  step: number | undefined;
  scope: Scope;
  names: string[];
  /** Those of the series that are stored, in the order given. */
  sources: Source[];
  /** Sentences that say which step this is, and where it comes from. */
  origin: string;
}

interface Member {
  name: string;
  source?: Source;
  step: number | undefined;
  isGiven: boolean;
  /** Whether another series of this name, which Prometheus cannot tell from it, has another step. */
  isContested: boolean;
}

const LONGEST_NAME = 40;

export function lackOf(rule: CompiledRule, { frame }: Source): string | undefined {
  return lacksIn(rule, { columns: [...frame.episodes.columns.keys()], timed: true })[0];
}

export function listSeries(names: readonly string[]): string {
  return formatSome(
    names.map((name) => `“${shorten(name, LONGEST_NAME)}”`),
    2,
  );
}

/** One for each name that the rule lists, or else each series that holds what it reads, or else each. */
function membersOf(rule: CompiledRule, sources: readonly Source[], given?: GivenStep): Member[] {
  const covered = sources.filter(({ name }) => covers(rule, name));
  const byName = (list: Source[]): Map<string, Source[]> =>
    groupBy(list, ({ name }) => inOneForm(name));
  const [stored, able] = [byName(covered), byName(covered.filter((each) => !lackOf(rule, each)))];
  const members = [...(rule.covered ?? (able.size > 0 ? able : stored).keys())].map(
    (name): Member => {
      const namesakes = able.get(name) ?? stored.get(name) ?? [];
      const [source] = namesakes;
      const isGiven = given !== undefined && (given.overrides || source?.step === undefined);
      return {
        name: source?.name ?? name,
        source,
        step: isGiven ? (given.ms ?? source?.roughStep) : source?.step,
        isGiven,
        isContested: !isGiven && namesakes.some(({ step }) => step !== source?.step),
      };
    },
  );
  if (anchorOf(rule)) return members;
  // A rule on named series alone raises one alert, so one series has to time it.
  const named = seriesNamedBy(rule);
  const timed = members.filter(({ step }) => step !== undefined);
  const timer = timed.find(({ name }) => named.includes(inOneForm(name))) ?? timed[0];
  return timer ? [timer] : members;
}

export function countsTime(rule: CompiledRule): boolean {
  return hasWindow(rule) || [rule.for, rule.keepFiringFor].some((span) => span && sizeOf(span) > 0);
}

function originOf(step: number | undefined, members: readonly Member[]): string {
  const list = (test: (member: Member) => boolean): string =>
    listSeries(members.filter(test).map(({ name }) => name));
  if (step === undefined) {
    if (members.length === 0) return 'No step: there is no series to take one from.';
    const irregular = list((each) => each.step === undefined && each.source !== undefined);
    const absent = list(({ source }) => !source);
    return `No step: ${[irregular && `there is no regular one in ${irregular}`, absent && `Waver has no data for ${absent}`].filter(Boolean).join(', and ')}.`;
  }
  const own = list((each) => each.step === step && !each.isGiven);
  const given = list((each) => each.step === step && each.isGiven);
  const servesOthers = members.some((each) => each.step !== step);
  const uneven = list((each) => each.step === step && each.source?.roughStep !== undefined);
  const contested = list(({ isContested }) => isContested);
  return [
    `Step ${printSpan({ ms: step })}, ${own ? `from ${own}${given && `, and as given for ${given}`}` : `as given${given && `, for ${given}`}`}.`,
    uneven && `The episodes of ${uneven} are not evenly spaced, so its alerts are approximate.`,
    servesOthers && 'It has no window or wait, so that serves its other series too.',
    contested && `Another series called ${contested} has a different step: rename one of them.`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** Splits the series that a rule covers by their steps. Of namesakes, the first in `sources` counts. */
export function timingsOf(
  rule: CompiledRule,
  sources: readonly Source[],
  given?: GivenStep,
): Timing[] {
  const members = membersOf(rule, sources, given);
  if (members.length === 0) {
    const step = given?.ms;
    return [{ step, scope: { except: [] }, names: [], sources: [], origin: originOf(step, []) }];
  }
  const pace = (step: number | undefined): number => step ?? DEFAULT_INTERVAL_MS + 1;
  const fastest = members.reduce((best, each) => (pace(each.step) < pace(best.step) ? each : best));
  const isSplit = countsTime(rule);
  // The first group also takes the series that Waver has not seen: the largest that has a step.
  const groups = [...groupBy(members, ({ step }) => (isSplit ? step : fastest.step))].sort(
    ([a, inA], [b, inB]) => +!a - +!b || inB.length - inA.length || pace(a) - pace(b),
  );
  const namesIn = (group: Member[]): string[] => group.map(({ name }) => name);
  const rest = groups.slice(1).flatMap(([, group]) => namesIn(group));
  const places = new Map(sources.map((source, place) => [source, place]));
  return groups.map(([step, group], index) => ({
    step,
    scope: index === 0 && !rule.covered ? { except: rest.sort() } : { only: namesIn(group).sort() },
    names: namesIn(group),
    sources: group
      .flatMap(({ source }) => source ?? [])
      .sort((a, b) => places.get(a)! - places.get(b)!),
    origin:
      originOf(step, group) +
      (index === 0 && !rule.covered && rest.length > 0
        ? ' Any new series gets this step too.'
        : ''),
  }));
}
