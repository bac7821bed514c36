import { isJsonMap, type JsonObject } from '../../json';
import type { Shape, ShapeContext } from './shape';

/** A document that is mostly one long list of records, such as a promptfoo run. */
export interface Listing {
  label: string;
  /** The keys that lead to the list, such as `['results', 'results']`. */
  path: string[];
  /** What an item is called in messages, such as "sample". */
  noun: string;
  /**
   * Returns the reader of the items, or undefined if the document has another shape. `outline` is
   * the document without the list's items, and `first` is the first of them, if there is one.
   */
  open: (
    outline: JsonObject,
    first: unknown,
    context: ShapeContext,
  ) => ((item: unknown) => void) | undefined;
}

export function valueUnder(document: unknown, path: string[]): unknown {
  return path.reduce((inner, key) => (isJsonMap(inner) ? inner[key] : undefined), document);
}

/** Returns the reader of a document's items, if the document is this listing. */
export function openListing(
  listing: Listing,
  document: JsonObject,
  context: ShapeContext,
): ReturnType<Listing['open']> {
  const items = valueUnder(document, listing.path);
  return Array.isArray(items) ? listing.open(document, items[0], context) : undefined;
}

/** The list of an input's first document is read in slices. This shape reads any other. */
export function listingShape(listing: Listing): Shape {
  return {
    label: listing.label,
    listing,
    open: (context) => (value) => {
      const read = openListing(listing, value, context);
      if (!read) return false;
      const items = valueUnder(value, listing.path) as unknown[];
      context.collector.pass.each(items, listing.noun, (item) => read(item));
      return true;
    },
  };
}
