import type { JsonObject } from '../../json';
import type { RowWriter } from '../table/table';
import type { RowTemplate } from './json-template';

/** A fast way to read a run of rows that have the same keys in the same order. */
export interface AlikeRows {
  template: RowTemplate;
  write: RowWriter;
}

/** The reader of a listing's items, and what an item is called in messages. */
export interface ListingItems {
  noun: string;
  read: (item: unknown) => void;
}

/** What the readers of JSON and of JSON Lines give their values to. */
export interface JsonSink {
  /** The keys that lead to the one list to read in slices, in place of Waver's own lists. */
  readonly recordsPath?: string[];
  /** The keys that lead to the lists of listings. */
  readonly listingPaths?: string[][];
  /** Reads a whole document, or a line of JSON Lines. A list that was read in slices is empty. */
  document: (value: unknown, isLine?: boolean) => void;
  /** Reads an item of a list that is read in slices. */
  item: (value: unknown, series?: string, depth?: number) => void;
  /** Returns the reader of a listing's items, if `outline`, which has only the first, is one. */
  openListing?: (outline: JsonObject) => ListingItems | undefined;
  /** Returns a fast reader for rows like the one at `start`, if any such row is an episode. */
  alike?: (text: string, start: number, kind: 'item' | 'line') => AlikeRows | undefined;
  /** Takes note of a fleet's nodes whose episodes were read in slices. */
  readonly streamedNodes?: Set<unknown>;
  /** Returns the format's name, with what was found in it. */
  end: (format: string) => string;
}
