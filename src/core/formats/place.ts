import { isContainer } from '../json';
import type { JsonExcerpt, Spot } from './text/json-excerpt';

/** Says where the item at `index` has `field`, in the JSON that is being read. */
export type SpotFinder = (index: number, field: string) => Spot;

/** A place in the input. Each number counts from 1, and zero means that it does not apply. */
export class Place {
  document = 0;
  item = 0;
  itemNoun = 'episode';
  node = '';
  /** The heading of the cell that is being read. In JSON, it may have a line of its own. */
  field = '';
  /** The place of the string that holds the text being read, if that came from a tool result. */
  outer?: Place;
  /** What is wrong here, while that is being reported. It may quote a value that has its own line. */
  protected problem = '';
  private countedLine = 0;
  private excerpt?: JsonExcerpt;
  private spotOf?: SpotFinder;
  private index = 0;

  /** The line of the input. In JSON it takes a search, so it is not to be asked for every row. */
  get line(): number {
    return this.outer?.line ?? this.ownLine;
  }

  set line(line: number) {
    this.countedLine = line;
    this.excerpt = undefined;
  }

  protected get hasLine(): boolean {
    return this.countedLine > 0 || this.excerpt !== undefined;
  }

  get place(): string {
    const { outer, ownLine } = this;
    const parts = [
      outer && `line ${outer.line}`,
      ownLine && `line ${ownLine}${outer ? ' of its text' : ''}`,
      this.document && `JSON document ${this.document}`,
      this.node,
      this.item && `${this.itemNoun} ${this.item}`,
    ];
    return parts.filter(Boolean).join(', ') || 'episode 1';
  }

  private get ownLine(): number {
    const { excerpt, spotOf, index, field } = this;
    return (
      excerpt?.lineOf(spotOf?.(index, field) ?? { keys: [field] }, this.problem) ?? this.countedLine
    );
  }

  /** Moves to some JSON, whose lines are found only when one is asked for. */
  enter(excerpt: JsonExcerpt): void {
    this.excerpt = excerpt;
    this.spotOf = undefined;
  }

  /** Moves to an item of the list that the excerpt is. */
  enterItem(index: number): void {
    this.spotOf = itemOfExcerpt;
    this.index = index;
  }

  /**
   * Reads each item of a parsed list with the place set to it. `noun` names an item in messages,
   * unless it is undefined. `spotOf` is for a list that is not itself part of the JSON.
   */
  each<Item>(
    list: readonly Item[],
    noun: string | undefined,
    read: (item: Item, index: number) => void,
    spotOf: SpotFinder = (index, field) => spotInList(list, index, field),
  ): void {
    const { item, itemNoun, spotOf: outerSpotOf, index: outerIndex } = this;
    if (noun) this.itemNoun = noun;
    list.forEach((each, index) => {
      if (noun) this.item = index + 1;
      this.spotOf = spotOf;
      this.index = index;
      read(each, index);
    });
    this.item = item;
    this.itemNoun = itemNoun;
    this.spotOf = outerSpotOf;
    this.index = outerIndex;
  }

  /** Returns a copy of the place, which costs no search until its line is asked for. */
  mark(): Place {
    return new Place().moveTo(this);
  }

  moveTo(other: Place): this {
    const { document, item, itemNoun, node, field, outer } = other;
    const { countedLine, excerpt, spotOf, index } = other;
    const inText = { countedLine, excerpt, spotOf, index };
    return Object.assign(this, { document, item, itemNoun, node, field, outer }, inText);
  }
}

/** An object is sought by itself, since its list may have been put together from parts of the JSON. */
function spotInList(list: readonly unknown[], index: number, field: string): Spot {
  const item = list[index];
  return isContainer(item) ? { holder: item, keys: [field] } : { holder: list, keys: [index] };
}

const itemOfExcerpt: SpotFinder = (index, field) => ({ keys: [index, field] });
