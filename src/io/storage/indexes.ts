/**
 * History is the records that pile up with time. It is never read whole: each record has index keys,
 * which sort as their parts do and end with the record's id.
 */
import { INDEX } from './layout';
import type { Collection, Records } from './records';

export type IndexPart = string | number;

interface Indexing<Item> {
  /** Whether the record is still being worked on. Such records are always in memory. */
  isCurrent?: (record: Item) => boolean;
  /** For each index, the places at which the record is listed. */
  indexes: Record<string, (record: Item) => IndexPart[][]>;
}

const UNTIL_IT_ENDS = {
  isCurrent: ({ to }) => to === undefined,
  indexes: { series: ({ seriesId, toTime = Infinity }) => [[seriesId, toTime]] },
} satisfies Indexing<Records['firings' | 'spells']>;

/** An index called `series` lists records by series and time, and lets `History.hold` load them. */
const HISTORY = {
  runs: {
    indexes: {
      time: ({ time, episode }) => [[time, episode]],
      episode: ({ seriesId, episode }) => [[seriesId, episode]],
      servedChange: ({ seriesId, episode, servedChange }) =>
        servedChange ? [[seriesId, episode]] : [],
    },
  },
  suiteRuns: {
    indexes: {
      time: ({ time }) => [[time]],
      suite: ({ suiteId, time }) => [[suiteId, time]],
      episode: ({ models, time }) =>
        models.flatMap(({ place }) => (place ? [[place.seriesId, place.episode, time]] : [])),
    },
  },
  firings: UNTIL_IT_ENDS,
  spells: UNTIL_IT_ENDS,
  notices: {
    isCurrent: ({ deliveries }) => deliveries.some(({ dueAt }) => dueAt !== undefined),
    indexes: {
      series: ({ seriesId, notice, storedAt }) => [[seriesId, notice.time ?? storedAt]],
      order: ({ order }) => [order],
      refused: ({ deliveries }) =>
        deliveries.flatMap(({ channelId, state, dueAt, restored, discarded, triedAt = 0 }) =>
          channelId && state === 'failed' && dueAt === undefined && !restored && !discarded
            ? [[channelId, triedAt]]
            : [],
        ),
    },
  },
  gaps: { indexes: { series: ({ seriesIds, to }) => seriesIds.map((id) => [id, to]) } },
} satisfies { [C in Collection]?: Indexing<Records[C]> };

export type HistoryCollection = keyof typeof HISTORY;
export type ResidentCollection = Exclude<Collection, HistoryCollection>;
export type IndexName<C extends HistoryCollection> = keyof (typeof HISTORY)[C]['indexes'] & string;

export const HISTORY_COLLECTIONS = Object.keys(HISTORY) as HistoryCollection[];

export function isHistory(collection: string): collection is HistoryCollection {
  return Object.hasOwn(HISTORY, collection);
}

export function indexingOf<C extends HistoryCollection>(collection: C): Indexing<Records[C]> {
  return HISTORY[collection] as Indexing<Records[C]>;
}

const bits = new DataView(new ArrayBuffer(8));
const inHex = (word: number): string => (word >>> 0).toString(16).padStart(8, '0');

/** A float's bits sort as the float does once the sign is flipped, and a negative one's other bits. */
function sortable(part: IndexPart): string {
  if (typeof part === 'string') return encodeURIComponent(part);
  bits.setFloat64(0, part + 0);
  const flip = part < 0 ? -1 : 0;
  return inHex(bits.getInt32(0) ^ (flip | 0x80000000)) + inHex(bits.getInt32(4) ^ flip);
}

export function numberInPart(part: string): number {
  const [high, low] = [parseInt(part.slice(0, 8), 16), parseInt(part.slice(8, 16), 16)];
  const flip = high < 0x80000000 ? -1 : 0;
  bits.setInt32(0, high ^ (flip | 0x80000000));
  bits.setInt32(4, low ^ flip);
  return bits.getFloat64(0);
}

export function joinParts(parts: readonly IndexPart[]): string {
  return parts.map((part) => `${sortable(part)}/`).join('');
}

export function indexPrefix(
  collection: HistoryCollection,
  index: string,
  parts: readonly IndexPart[] = [],
): string {
  return `${indexesPrefix(collection)}${index}/${joinParts(parts)}`;
}

/** The prefix of all of a collection's indexes. */
export function indexesPrefix(collection: HistoryCollection): string {
  return `${INDEX}${collection}.`;
}

export function idInIndexKey(key: string): string {
  return key.slice(key.indexOf('#') + 1);
}

export const CURRENT = 'current';

/** A record that cannot be read is listed as current, so that every start reports it. */
export function indexKeysOf<C extends HistoryCollection>(
  collection: C,
  id: string,
  record: Records[C] | undefined,
): string[] {
  const { isCurrent, indexes } = indexingOf(collection);
  const prefixes = Object.entries(indexes).flatMap(([index, placesOf]) =>
    record ? placesOf(record).map((parts) => indexPrefix(collection, index, parts)) : [],
  );
  if (!record || isCurrent?.(record)) prefixes.push(indexPrefix(collection, CURRENT));
  return prefixes.map((prefix) => `${prefix}#${id}`);
}
