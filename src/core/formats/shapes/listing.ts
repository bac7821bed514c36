import { isObject, type JsonObject } from '../table/object-rows';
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

export function listingShape(listing: Listing): Shape {
  return {
    label: listing.label,
    open: (context) => (value) => {
      const items = listing.path.reduce<unknown>(
        (inner, key) => (isObject(inner) ? inner[key] : undefined),
        value,
      );
      if (!Array.isArray(items)) return false;
      const read = listing.open(value, items[0], context);
      if (!read) return false;
      const { pass } = context.collector;
      const { item, itemNoun } = pass;
      pass.itemNoun = listing.noun;
      items.forEach((each, index) => {
        pass.item = index + 1;
        read(each);
      });
      Object.assign(pass, { item, itemNoun });
      return true;
    },
  };
}
