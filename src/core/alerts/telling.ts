/**
 * Folds the notices of an event into few messages: one at its start, one if it turns critical and
 * one at its end. Each listener, such as a Slack channel, is judged by what it alone has heard.
 */
import { groupBy } from '../group-by';
import { formatList, formatSome, shorten } from '../text';
import type { Notice } from './notice';

const NAMED = 3;
const PLACE_LENGTH = 80;
/**
 * An event may stay open for weeks, and must not hide an outage in that time. Critical firings that
 * begin more than this many episodes apart are therefore told apart, each with its end.
 */
const SAME_TROUBLE = 10;

/** A notice that a listener has yet to be told. */
export interface Untold {
  notice: Notice;
  /** The id of its firing. */
  firing: string;
  /** Notices of one episode, or of one suite run, share a moment. */
  moment: string;
}

/** A firing whose start the listener has heard, and whose end it has not. */
export interface Heard {
  firing: string;
  isCritical: boolean;
  /** The `onset` of its notices. */
  onset?: number;
}

export interface Telling<Item> {
  /** The notices that this settles. */
  items: Item[];
  /** What to send. There is nothing if the listener has heard enough of the event. */
  message?: Notice;
}

const listed = (names: readonly string[]): string => formatSome(names, NAMED);

const placeOf = ({ place, series }: Notice): string => place ?? series;

function namesOf(others: readonly Notice[], lead: Notice): string {
  const places = groupBy(others, ({ rule }) => rule);
  if (others.every((notice) => placeOf(notice) === placeOf(lead)))
    return formatList([...places.keys()]);
  const quoted = (notice: Notice): string => `“${shorten(placeOf(notice), PLACE_LENGTH)}”`;
  return [...places].map(([rule, all]) => `${rule} on ${listed(all.map(quoted))}`).join('; ');
}

/** Words several notices as one: the most telling in full, and the rest by name. */
function together(all: readonly Notice[], reason?: Notice['reason']): Notice {
  const telling = all.filter(({ isRoutine }) => !isRoutine);
  const notices = telling.length > 0 ? telling : all;
  const last = notices.at(-1)!;
  const isEnd = last.reason === 'recovered';
  const critical = notices.find(({ severity }) => severity === 'critical');
  // A suite's own series comes after its prompts, and its sentence covers them all.
  const lead =
    notices.findLast(({ change }) => change) ?? (isEnd ? last : (critical ?? notices[0]!));
  const others = notices.filter((one) => one.rule !== lead.rule || placeOf(one) !== placeOf(lead));
  const also =
    others.length > 0 ? ` Also ${isEnd ? 'recovered' : 'firing'}: ${namesOf(others, lead)}.` : '';
  return {
    ...lead,
    reason: reason ?? lead.reason,
    rule: listed([lead, ...others].map(({ rule }) => rule)),
    severity: all.some(({ severity }) => severity === 'critical') ? 'critical' : 'warn',
    ...(isEnd && { episode: last.episode, time: last.time, answers: last.answers }),
    message: lead.message + also,
  };
}

const isRecovery = ({ notice }: Untold): boolean => notice.reason === 'recovered';

type Placed = Pick<Heard, 'onset'>;

const beganTogether = (a: Placed, b: Placed): boolean =>
  Math.abs((a.onset ?? 0) - (b.onset ?? 0)) <= SAME_TROUBLE;

/** Whether the listener has heard of a critical firing that began at about the same episode. */
function isCovered(notice: Notice, heard: readonly Heard[]): boolean {
  return heard.some((one) => one.isCritical && beganTogether(one, notice));
}

/** Returns the message that the notices of one moment call for, if any. */
function newsIn(notices: Notice[], heard: readonly Heard[]): Notice | undefined {
  if (heard.length === 0) return together(notices);
  if (notices.some((notice) => notice.severity === 'critical' && !isCovered(notice, heard))) {
    const wasCritical = heard.some(({ isCritical }) => isCritical);
    return together(notices, wasCritical ? undefined : 'escalated');
  }
  const isDue = notices.some(
    (one) => one.isLaterChange || (one.reason === 'reminder' && !one.isRoutine),
  );
  return isDue ? together(notices) : undefined;
}

/**
 * Decides what comes next of one event, given its untold notices in order. Returns nothing if they
 * must wait: recoveries are told together, once no firing that the listener has heard of is open.
 */
export function nextTelling<Item extends Untold>(
  untold: readonly Item[],
  heard: readonly Heard[],
): Telling<Item> | undefined {
  const open = new Set(heard.map(({ firing }) => firing));
  const ended: Item[] = [];
  for (const moment of new Set(untold.map((item) => item.moment))) {
    const items = untold.filter((item) => item.moment === moment);
    const news = items.filter((item) => !isRecovery(item));
    if (news.length > 0) {
      // A recovery that waited is untrue once its rule fires again.
      const again = new Set(news.map(watchOf));
      const message = newsIn(
        news.map(({ notice }) => notice),
        heard,
      );
      return { items: [...ended.filter((item) => again.has(watchOf(item))), ...news], message };
    }
    ended.push(...items);
    for (const { firing } of items) open.delete(firing);
    if (open.size === 0)
      return { items: ended, message: together(ended.map(({ notice }) => notice)) };
    const lasting = heard.filter(({ firing }) => open.has(firing));
    const over = ended.filter(
      ({ notice }) =>
        notice.severity === 'critical' && !beganTogether(notice, {}) && !isCovered(notice, lasting),
    );
    if (over.length === 0) continue;
    const end = together(over.map(({ notice }) => notice));
    return { items: over, message: { ...end, message: `${end.message} Other firings go on.` } };
  }
  // A rule that flaps would pile up recoveries, of which its latest says all.
  const latest = new Map(ended.map((item) => [watchOf(item), item]));
  const outdone = ended.filter((item) => latest.get(watchOf(item)) !== item);
  return outdone.length > 0 ? { items: outdone } : undefined;
}

/** The severity is part of the key, since a critical firing's recovery shows that it was heard. */
function watchOf({ notice }: Untold): string {
  return JSON.stringify([notice.rule, placeOf(notice), notice.severity]);
}

/**
 * Tells all that can be told of one event, as if every message arrived. Returns the recoveries that
 * still wait, and what the listener has then heard. `isOpen` says whether a firing still fires.
 */
export function tellAll<Item extends Untold>(
  untold: readonly Item[],
  heard: readonly Heard[],
  isOpen: (firing: string) => boolean,
): { tellings: Required<Telling<Item>>[]; untold: readonly Item[]; heard: readonly Heard[] } {
  const tellings: Required<Telling<Item>>[] = [];
  // The notices are taken in a moment at a time, so that a long backlog costs no more than its length.
  const moments = groupBy(untold, ({ moment }) => moment);
  const ending = new Set(untold.filter(isRecovery).map(({ firing }) => firing));
  const lasts = ({ firing }: Heard): boolean => isOpen(firing) || ending.has(firing);
  let waiting: Item[] = [];
  heard = heard.filter(lasts);
  for (const moment of moments.values()) {
    waiting.push(...moment);
    for (let next; (next = nextTelling(waiting, heard));) {
      const { items, message } = next;
      if (message) tellings.push({ items, message });
      waiting = waiting.filter((item) => !items.includes(item));
      const known = new Map(heard.map((one) => [one.firing, one]));
      for (const { firing, notice } of items) {
        if (notice.reason === 'recovered') ending.delete(firing);
        known.set(firing, {
          firing,
          isCritical: notice.severity === 'critical',
          onset: notice.onset,
        });
      }
      heard = [...known.values()].filter(lasts);
    }
  }
  return { tellings, untold: waiting, heard };
}
