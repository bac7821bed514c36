import { isJsonMap, type JsonObject } from '../../json';
import { ReadAgain, type Pass } from '../pass';
import { quote } from '../refusal';
import { valueUnder } from '../shapes/listing';
import { nameIn } from '../table/node-names';
import { parseLoosely } from '../text/loose-json';
import type { JsonSink } from './json-sink';
import { StreamedFleet } from './streamed-fleet';

const LAST_KEY = /["']([^"']*)["']\s*:\s*$/;
// The list of episodes in {nodes: [{episodes: [...]}]} lies this many brackets deep.
const NODE_LIST_DEPTH = 4;
// A fleet's outline, its text without those lists, is parsed again for each node, so it must be small.
const LONGEST_OUTLINE = 2 ** 19;
// The text before a list is parsed to see where the list lies, so only a few can be tried.
const MOST_TRIES = 8;

/** How to read a list in slices. */
export interface SlicedList {
  noun: string;
  read: (item: unknown) => void;
  /** Whether the items are episodes, which a template may read. */
  holdsEpisodes?: boolean;
  series?: string;
  close?: (length: number) => void;
}

/**
 * Chooses the lists of an input's first document that are read in slices: the document itself, its
 * `episodes`, those of its `nodes`, or the list of a listing.
 */
export class SlicedLists {
  /** No list that lies deeper than this is chosen. */
  deepest: number;
  private readonly paths: string[][];
  private tries = 0;
  private fleet?: StreamedFleet;
  /** Runs at the document's end, and returns whether the document is then fully read. */
  private settle?: (outline: JsonObject) => boolean;

  constructor(
    private readonly pass: Pass,
    private readonly sink: JsonSink,
  ) {
    const { recordsPath, listingPaths = [] } = sink;
    // Text inside the input is in memory already, and may be one of several.
    const mayBeListing = pass.wrappers === 0 && pass.lateFacts.outline !== 'whole';
    this.paths = recordsPath ? [recordsPath] : mayBeListing ? listingPaths : [];
    const depths = this.paths.map(({ length }) => length + 1);
    this.deepest = pass.choices.jsonPath && !recordsPath ? 0 : Math.max(NODE_LIST_DEPTH, ...depths);
  }

  /** Chooses or passes over the list that follows `before`, whose last characters are `recent`. */
  open(depth: number, before: string, recent: string): SlicedList | undefined {
    const { recordsPath } = this.sink;
    if (depth === 1) return recordsPath?.length ? undefined : this.openEpisodes(depth);
    const key = LAST_KEY.exec(recent)?.[1];
    if (key === 'episodes' && !recordsPath) {
      if (depth === NODE_LIST_DEPTH) return this.openNode(before);
      if (depth === 2 && !this.fleet?.hasStarted) return this.openEpisodes(depth, before);
    }
    const paths = this.paths.filter((path) => path.length === depth - 1 && path.at(-1) === key);
    if (paths.length === 0 || this.fleet?.hasStarted || ++this.tries > MOST_TRIES) return undefined;
    const sofar = parseLoosely(`${before}[]${'}'.repeat(depth - 1)}`);
    const path = paths.find((each) => (valueUnder(sofar, each) as unknown[] | null)?.length === 0);
    if (!path) return undefined;
    return recordsPath ? this.openEpisodes(depth) : this.openListing(path);
  }

  /** Takes a document without the items of its sliced lists, and returns whether it is fully read. */
  close(outline: unknown): boolean {
    const { settle, fleet } = this;
    this.deepest = 0;
    this.settle = this.fleet = undefined;
    if (!isJsonMap(outline)) return false;
    if (fleet?.hasStarted)
      for (const node of fleet.settle(outline)) this.sink.streamedNodes?.add(node);
    return settle?.(outline) ?? false;
  }

  private episodes(depth: number, series?: string): SlicedList {
    const { sink } = this;
    const noun = sink.recordsPath ? 'record' : 'episode';
    const read = (item: unknown) => sink.item(item, series, depth + 1);
    return { noun, read, series, holdsEpisodes: true };
  }

  private openEpisodes(depth: number, before?: string): SlicedList {
    const { lateFacts } = this.pass;
    this.deepest = 0;
    if (before === undefined) return this.episodes(depth);
    const sofar = parseLoosely(`${before}[]}`);
    const series = isJsonMap(sofar) ? (lateFacts.lateName ?? nameIn(sofar)) : undefined;
    this.settle = (outline) => {
      const name = nameIn(outline);
      if (!name || name === series || lateFacts.lateName) return false;
      lateFacts.lateName = name;
      throw new ReadAgain();
    };
    return this.episodes(depth, series);
  }

  private openNode(before: string): SlicedList | undefined {
    if (before.length > LONGEST_OUTLINE) return undefined;
    const { pass } = this;
    const fleet = (this.fleet ??= new StreamedFleet(pass.lateFacts));
    const series = fleet.openNode(before);
    if (series === undefined) return undefined;
    pass.node = `series ${quote(series)}`;
    const close = (length: number) => {
      fleet.closeNode(length);
      pass.node = '';
    };
    return { ...this.episodes(NODE_LIST_DEPTH, series), close };
  }

  /**
   * The keys that say how to read a listing's items may come after them. One pass therefore keeps
   * only the outline, and the next reads the items.
   */
  private openListing(path: string[]): SlicedList {
    const { lateFacts } = this.pass;
    const { outline } = lateFacts;
    this.deepest = 0;
    if (typeof outline === 'object') {
      const items = this.sink.openListing?.(outline);
      this.settle = () => true;
      if (items) return items;
      lateFacts.outline = 'whole';
      throw new ReadAgain();
    }
    const first: unknown[] = [];
    this.settle = (document) => {
      const list = valueUnder(document, path);
      const isIntact = Array.isArray(list) && list.length === 0;
      if (isIntact) list.push(...first);
      lateFacts.outline = isIntact ? document : 'whole';
      throw new ReadAgain();
    };
    return { noun: 'item', read: (item) => void (first.length === 0 && first.push(item)) };
  }
}
