/** Events, snoozes and folding for a caller that has no store, and keeps a little JSON a series. */
import { digest } from '../probes/identity';
import type { Firings } from '../rules/engine/replay';
import { groupIntoEvents, placeInEvent, type FiringSpan } from './events';
import type { Notice } from './notice';
import type { RaisedNotice } from './notices-of';
import { throughSnooze } from './snooze';
import { tellAll, type Heard, type Untold } from './telling';

/** What a series remembers of its open event. */
export interface OpenEvent {
  id: string;
  /** The episode at which it began. */
  began?: number;
  heard: Heard[];
  /** The recoveries that wait for the end of the event. */
  untold: Untold[];
  /** The notices that wait for the end of a snooze. */
  withheld: RaisedNotice[];
}

/** What one rule did on the new episodes. */
export interface RuleOutcome {
  rule: string;
  /** Its notices, the snoozed ones too. */
  raised: RaisedNotice[];
  firings: Firings;
  /** Whether the rule's snooze still holds after the last episode. */
  isSnoozed: boolean;
}

export interface SeriesNews {
  /** Every notice to send, with its event: for a generic webhook. */
  notices: Notice[];
  /** The same, folded: for Slack and Discord. */
  messages: Notice[];
  open: OpenEvent | undefined;
}

const firingKey = (rule: string, from: number): string => `${from} ${rule}`;

/** `outcomes` has every rule that runs on the series, and `before` is the last call's `open`. */
export function newsOfSeries(
  series: string,
  before: OpenEvent | undefined,
  outcomes: readonly RuleOutcome[],
  /** The number of episodes that earlier calls took in. */
  seen: number,
): SeriesNews {
  const spans = outcomes.flatMap(({ rule, firings }) =>
    Array.from({ length: firings.length }, (_, at): FiringSpan & Heard => {
      const from = firings.firingFrom[at]!;
      return {
        firing: firingKey(rule, from),
        isCritical: (firings.criticalFrom[at] || Infinity) <= seen,
        from,
        to: firings.resolvedAt[at] || undefined,
        ...(from <= seen && { event: before?.id, began: before?.began }),
      };
    }),
  );
  const times = new Map(outcomes.flatMap(({ raised }) => raised.map((n) => [n.episode, n.time])));
  const events = groupIntoEvents(spans, (from) => digest([series, from, times.get(from)]));
  const eventOf = new Map(spans.map(({ firing }, at) => [firing, events[at]!]));
  const open = new Set(spans.flatMap(({ firing, to }) => (to === undefined ? firing : [])));

  const withheld: RaisedNotice[] = [];
  const fresh = outcomes.flatMap(({ rule, raised, isSnoozed }) => {
    const earlier = before?.withheld.find((notice) => notice.rule === rule);
    const { send, withheld: held } = throughSnooze(earlier, raised);
    if (held && open.has(firingKey(rule, held.firingFrom)))
      (isSnoozed ? withheld : send).push(held);
    return send.map(({ firingFrom, snoozed, ...notice }): Untold => {
      const firing = firingKey(rule, firingFrom);
      return {
        notice: { ...notice, ...placeInEvent(notice, firingFrom, eventOf.get(firing)!) },
        firing,
        moment:
          snoozed && notice.reason !== 'recovered' ? 'after a snooze' : String(notice.episode),
      };
    });
  });
  fresh.sort((a, b) => a.notice.episode - b.notice.episode);

  // State that was kept before there were events has none, and its open firings were announced.
  const carried = spans.filter(({ from }) => from <= seen);
  const carriedId = before?.id ?? (carried[0] && eventOf.get(carried[0].firing)!.event);
  const heard = before?.heard ?? carried.map(({ firing, isCritical }) => ({ firing, isCritical }));
  const byEvent = new Map<string, Untold[]>(
    carriedId ? [[carriedId, [...(before?.untold ?? [])]]] : [],
  );
  for (const { event } of events) if (!byEvent.has(event)) byEvent.set(event, []);
  for (const item of fresh) byEvent.get(item.notice.event!)!.push(item);

  const [anyOpen] = open;
  const { event: openId, began } = eventOf.get(anyOpen ?? '') ?? {};
  const news: SeriesNews = {
    notices: fresh.map(({ notice }) => notice),
    messages: [],
    open: undefined,
  };
  const tellings = [...byEvent].flatMap(([id, untold]) => {
    const told = tellAll(untold, id === carriedId ? heard : [], (firing) => open.has(firing));
    if (id === openId)
      news.open = { id, began, heard: [...told.heard], untold: [...told.untold], withheld };
    return told.tellings;
  });
  const lastEpisode = ({ items }: { items: Untold[] }): number => items.at(-1)!.notice.episode;
  news.messages = tellings
    .sort((a, b) => lastEpisode(a) - lastEpisode(b))
    .map(({ message }) => message);
  return news;
}
