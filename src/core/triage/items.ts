/** Gathers the troubles of one event, and the repeats of each, into one item. */
import { groupIntoEvents } from '../alerts/events';
import { groupBy } from '../group-by';
import { byUrgency, MOST_EVIDENCE, type Assessment, type Trouble } from './assess';
import type { Change, Firing, Lapse, RuleOnSeries } from './history';

export type NamedFiring = Firing & RuleOnSeries;

/** An item takes its rule, series, rank and worst firing from its worst trouble. */
export interface Item extends Omit<Trouble, 'missed' | 'evidence'> {
  /** Every rule and series that fired in its events, in an order that the ranking does not stir. */
  members: RuleOnSeries[];
  evidence: NamedFiring[];
  /** Whether any of its firings is still open. */
  open: boolean;
  change?: Change & Pick<RuleOnSeries, 'seriesId'>;
  lapses: Lapse[];
}

/** Finds the event of each firing by overlap, where more than one rule has fired on its series. */
function overlapsOf(assessments: readonly Assessment[]): Map<Firing, string> {
  const fired = assessments.filter(({ firings }) => firings.length > 0);
  const bySeries = groupBy(fired, ({ subject }) => subject.seriesId);
  const events = new Map<Firing, string>();
  for (const [seriesId, ofRules] of bySeries) {
    const firings = ofRules.length > 1 ? ofRules.flatMap((one) => one.firings) : [];
    const spans = firings.map(({ from, to }) => ({ from, to }));
    groupIntoEvents(spans, (from) => `${seriesId} ${from}`).forEach(({ event }, at) =>
      events.set(firings[at]!, event),
    );
  }
  return events;
}

const byOnset = (a: Firing, b: Firing): number =>
  (a.fromTime ?? 0) - (b.fromTime ?? 0) || a.from - b.from;

/** Prefers a change that lasts, then a suite's to its prompts', and then the latest. */
function changeIn(firings: readonly NamedFiring[]): Item['change'] {
  const rankOf = ({ change, probe }: NamedFiring): number =>
    2 * Number(change!.lasts) + Number(probe?.prompt === undefined);
  const firing = firings
    .filter(({ change }) => change)
    .sort((a, b) => rankOf(a) - rankOf(b) || byOnset(a, b))
    .at(-1);
  return firing && { ...firing.change!, seriesId: firing.seriesId };
}

/** `bystanders` fired in the same events, but would not be in the inbox on their own account. */
function itemOf(troubled: Assessment[], bystanders: Assessment[]): Item {
  troubled.sort((a, b) => byOnset(a.trouble!.missed[0]!, b.trouble!.missed[0]!));
  const troubles = troubled.map(({ trouble }) => trouble!).sort(byUrgency);
  // A warning that joins an announced event waits a moment to be folded, and is not unheard.
  const isJoining = ({ factors: { told, size } }: Trouble): boolean =>
    told?.state === 'pending' && !size.critical;
  const { missed, ...lead } = troubles.find((one) => !isJoining(one)) ?? troubles[0]!;
  const named = (
    assessments: Assessment[],
    pick: (assessment: Assessment) => Firing[],
  ): NamedFiring[] =>
    assessments.flatMap((one) => pick(one).map((firing) => ({ ...firing, ...one.subject })));
  const lapses = troubles.flatMap((one) => one.missed.flatMap(({ lapses = [] }) => lapses));
  const latest = [
    ...named(troubled, ({ trouble }) => trouble!.missed.slice(-1)),
    ...named(bystanders, ({ firings }) => firings.slice(-1)),
  ];
  return {
    ...lead,
    members: [...troubled, ...bystanders].map(({ subject }) => subject),
    count: troubles.reduce((sum, { count }) => sum + count, 0),
    evidence: named(troubled, ({ trouble }) => trouble!.evidence)
      .sort((a, b) => byOnset(b, a))
      .slice(0, MOST_EVIDENCE),
    open: troubles.some(({ evidence }) => evidence[0]!.to === undefined),
    returning: troubles.some(({ returning }) => returning),
    reopened: troubles.find(({ reopened }) => reopened)?.reopened,
    change: changeIn(latest),
    lapses: [...new Map(lapses.map((one) => [`${one.state} ${one.channel}`, one])).values()],
  };
}

/** Returns the items, the most urgent first. No firing that was missed is in two of them. */
export function itemsOf(assessments: readonly Assessment[]): Item[] {
  const overlaps = overlapsOf(assessments);
  const eventsOf = (firings: Firing[]): Set<string> =>
    new Set(firings.flatMap((one) => [overlaps.get(one) ?? [], one.event ?? []].flat()));

  // Troubles that share an event are joined as disjoint sets are.
  const troubled = assessments.filter(({ trouble }) => trouble);
  const parents = troubled.map((_, at) => at);
  const rootOf = (at: number): number => {
    while (parents[at] !== at) at = parents[at] = parents[parents[at]!]!;
    return at;
  };
  const owners = new Map<string, number>();
  troubled.forEach(({ trouble }, at) => {
    for (const event of eventsOf(trouble!.missed)) {
      parents[rootOf(owners.get(event) ?? at)] = at;
      owners.set(event, at);
    }
  });

  const groups = troubled.map(() => ({
    troubled: [] as Assessment[],
    bystanders: new Set<Assessment>(),
  }));
  troubled.forEach((one, at) => groups[rootOf(at)]!.troubled.push(one));
  for (const one of assessments) {
    for (const event of one.trouble ? [] : eventsOf(one.firings)) {
      const owner = owners.get(event);
      if (owner !== undefined) groups[rootOf(owner)]!.bystanders.add(one);
    }
  }
  return groups
    .filter((group) => group.troubled.length > 0)
    .map((group) => itemOf(group.troubled, [...group.bystanders]))
    .sort(byUrgency);
}
