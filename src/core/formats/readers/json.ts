import { checkLimit } from '../limits';
import { ReadAgain, type Pass } from '../pass';
import { quote, Refusal } from '../refusal';
import type { Reader } from '../table/collector';
import { JsonExcerpt, type Segment, type SyntaxFault } from '../text/json-excerpt';
import { parseLoosely } from '../text/loose-json';
import { positionAfter, TEXT_START, type Position } from '../text/position';
import { badJson, isOneRow, refusalOfFault, rowsIn } from './broken-json';
import { IndentedRows, indentOf, isOneIndentedRow } from './indented-rows';
import type { AlikeRows, JsonSink } from './json-sink';
import { SlicedLists, type SlicedList } from './sliced-lists';

const LONGEST_KEY = 200;
// The end of a long item is seldom guessed right, and a wrong guess costs more than the scan.
const LONGEST_LEAPT_ITEM = 2048;

/** A list that is being read in slices. */
interface OpenList extends SlicedList {
  depth: number;
  count: number;
  indent?: string;
  rows?: IndentedRows;
}

/** Makes the excerpt of some items, as a list of their own. */
function excerptOf(items: Segment, value?: unknown[], closing: string = ''): JsonExcerpt {
  const { text, start } = items;
  const bracket = { text: '[', start };
  return new JsonExcerpt([bracket, { text: text + closing, start }], value);
}

/**
 * Reads JSON documents. The long lists of the first are read a few items at a time, and anything
 * else is gathered and parsed whole.
 */
export class JsonReader implements Reader {
  private readonly lists: SlicedLists;
  /** The unfinished document up to its last list that was read in slices. */
  private outline: Segment[] = [];
  /** The text of the unfinished document after that, or of the unfinished item of an open list. */
  private pending: Segment = { text: '', start: () => TEXT_START };
  /** Where the next piece begins, and the characters just before it. */
  private position = TEXT_START;
  private recent = '';
  /** A carriage return at the end of a piece, which waits for the line feed that may follow. */
  private heldReturn = '';
  private documents = 0;
  private depth = 0;
  private openQuote = '';
  private isEscaped = false;
  private list?: OpenList;
  private alike?: AlikeRows;

  constructor(
    private readonly pass: Pass,
    private readonly sink: JsonSink,
  ) {
    this.lists = new SlicedLists(pass, sink);
  }

  push(piece: string): void {
    const text = this.heldReturn + piece;
    this.heldReturn = text.endsWith('\r') ? '\r' : '';
    let rest: string | undefined = this.heldReturn ? text.slice(0, -1) : text;
    while (rest) {
      const rows: IndentedRows | undefined = this.list?.rows;
      rest = rows ? rows.push(rest) : this.scan(rest);
      if (rows && rest) this.restartAt(rows.position);
    }
  }

  end(): string {
    if (this.list?.rows) throw this.pass.lateFacts.brokenRows!.refusal;
    if (this.depth > 0) throw this.refusalOf(this.faultInPending());
    this.expectNothing(this.pending);
    this.pass.document = 0;
    this.pass.line = 0;
    return this.sink.end('JSON');
  }

  /** Reads a piece, and returns the rest of it if a list begins that is cut by its indentation. */
  private scan(text: string): string | undefined {
    const { position } = this;
    const startOf = (at: number) => () => positionAfter(position, text.slice(0, at));
    let start = 0;
    let mayLeap = true;
    let mayBeAlike = true;
    const resumeAt = (at: number): void => {
      start = at;
      this.pending = { text: '', start: startOf(at) };
    };
    const gather = (end: number): Segment => {
      this.pending.text += text.slice(start, end);
      start = end;
      return this.pending;
    };
    const take = (end: number): Segment => {
      const taken = gather(end);
      resumeAt(end);
      return taken;
    };
    for (let at = this.openQuote ? this.skipString(text, 0) + 1 : 0; at < text.length; at++) {
      const character = text[at]!;
      if (character === '"' || character === "'") {
        if (this.depth === 0) continue;
        this.openQuote = character;
        at = this.skipString(text, at + 1);
      } else if (character === ',' && this.depth === this.list?.depth) {
        const item = take(at);
        this.item(item, ',');
        if (mayBeAlike) at = this.readAlike(text, at, startOf(at + 1));
        if (mayLeap && item.text.length <= LONGEST_LEAPT_ITEM)
          at = this.leap(text, at, startOf(at + 1));
        mayLeap = mayBeAlike = false;
        resumeAt(at + 1);
      } else if (character === '{' || character === '[') {
        if (this.depth === 0) this.expectNothing(take(at));
        this.checkLimit('nesting', ++this.depth, gather, at);
        if (character === '{' || this.list || this.depth > this.lists.deepest) continue;
        if (!this.openList(gather(at), text.slice(Math.max(0, at - LONGEST_KEY), at))) continue;
        this.outline.push(take(at + 1));
        if (this.cutByIndentation()) return text.slice(at + 1);
        mayBeAlike = true;
      } else if ((character === '}' || character === ']') && this.depth > 0) {
        if (this.depth === this.list?.depth) this.closeList(take(at), character);
        if (--this.depth === 0) this.document(take(at + 1));
      }
    }
    this.checkLimit('whole', gather(text.length).text.length, gather, text.length);
    this.position = positionAfter(position, text);
    this.recent = (this.recent + text.slice(-LONGEST_KEY)).slice(-LONGEST_KEY);
    return undefined;
  }

  /** Returns the position of the quote that ends the open string, or else the piece's length. */
  private skipString(text: string, from: number): number {
    const first = from + Number(this.isEscaped);
    for (let at = first; ; at++) {
      at = text.indexOf(this.openQuote, at);
      const end = at < 0 ? text.length : at;
      let slashes = 0;
      while (end - slashes > first && text[end - slashes - 1] === '\\') slashes++;
      this.isEscaped = slashes % 2 === 1;
      if (at < 0) return end;
      if (this.isEscaped) continue;
      this.openQuote = '';
      return at;
    }
  }

  /** A lost quote or bracket makes sound JSON seem to pass a limit, so a fault is told first. */
  private checkLimit(
    limit: 'nesting' | 'whole',
    count: number,
    gather: (end: number) => void,
    end: number,
  ): void {
    try {
      checkLimit(limit, count);
    } catch (error) {
      gather(end);
      const fault = this.depth > 0 ? this.faultInPending() : undefined;
      throw fault?.problem ? this.refusalOf(fault) : error;
    }
  }

  /** Reads the flat rows that are alike after the comma at `from`, and returns the last comma. */
  private readAlike(text: string, from: number, position: () => Position): number {
    const { pass } = this;
    const list = this.list!;
    if (!list.holdsEpisodes) return from;
    let start = from + 1;
    if (!this.alike?.template.read(text, start))
      this.alike = this.sink.alike?.(text, start, 'item');
    if (!this.alike) return from;
    const { template, write } = this.alike;
    pass.enter(excerptOf({ text: text.slice(start), start: position }));
    for (let next, index = 0; (next = template.read(text, start)); start = next) {
      pass.item = ++list.count;
      pass.enterItem(index++);
      write(template.cells, list.series);
    }
    return start - 1;
  }

  /**
   * Parses from the comma at `from` to what looks like the last comma between items, and returns
   * where that is. A wrong guess cannot parse, and then the scan goes on a character at a time.
   */
  private leap(text: string, from: number, start: () => Position): number {
    const afterObject = text.lastIndexOf('},') + 1;
    const to = afterObject || text.lastIndexOf(',');
    return to > from && this.readItems({ text: text.slice(from + 1, to), start }) ? to : from;
  }

  /** Reads one item or more, and returns false if they do not parse. */
  private readItems(segment: Segment): boolean {
    const { pass } = this;
    const list = this.list!;
    const items = parseLoosely(`[${segment.text}]`);
    if (!Array.isArray(items) || items.length === 0) return false;
    pass.enter(excerptOf(segment, items, ']'));
    items.forEach((item, index) => {
      pass.item = ++list.count;
      pass.enterItem(index);
      list.read(item);
    });
    return true;
  }

  private item(segment: Segment, closing: string): void {
    const list = this.list!;
    if (list.count === 0) list.indent = indentOf(segment.text);
    if (this.readItems(segment)) return;
    const findFault = () => excerptOf(segment, undefined, closing).fault();
    if (!isOneRow(segment.text)) throw this.refusalOf(findFault(), segment);
    this.pass.item = ++list.count;
    badJson(this.pass, findFault);
  }

  private openList(before: Segment, justBefore: string): boolean {
    const { depth, outline } = this;
    const text = outline.reduce((all, segment) => all + segment.text, '') + before.text;
    const recent = justBefore.length < LONGEST_KEY ? this.recent + justBefore : justBefore;
    const list = this.lists.open(depth, text, recent);
    if (!list) return false;
    this.list = { ...list, depth, count: 0 };
    this.pass.itemNoun = list.noun;
    return true;
  }

  private cutByIndentation(): boolean {
    const { pass } = this;
    const list = this.list!;
    if (!pass.lateFacts.brokenRows) return false;
    const { indent, refusal } = pass.lateFacts.brokenRows;
    list.rows = new IndentedRows(indent, this.pending.start(), (row) => {
      if (this.readItems(row)) return;
      if (!isOneIndentedRow(row.text, indent)) throw refusal;
      const rows = rowsIn(row.text);
      pass.item = list.count + 1;
      list.count += rows;
      badJson(pass, () => excerptOf(row, undefined, ']').fault(), rows);
    });
    return true;
  }

  private restartAt(position: Position): void {
    this.list!.rows = undefined;
    this.position = position;
    this.pending = { text: '', start: () => position };
  }

  private closeList(last: Segment, closing: string): void {
    if (last.text.trim()) this.item(last, closing);
    this.list!.close?.(this.list!.count);
    this.list = undefined;
    this.pass.item = 0;
    this.pass.itemNoun = 'episode';
  }

  private document(last: Segment): void {
    const segments = [...this.outline, last];
    const value = parseLoosely(segments.map(({ text }) => text).join(''));
    const excerpt = new JsonExcerpt(segments, value);
    if (value === undefined) throw this.refusalOf(excerpt.fault());
    this.outline = [];
    this.pass.enter(excerpt);
    if (!this.lists.close(value)) this.sink.document(value);
    this.pass.document = ++this.documents + 1;
  }

  private faultInPending(): SyntaxFault {
    const { list, outline, pending } = this;
    return (list ? excerptOf(pending) : new JsonExcerpt([...outline, pending])).fault();
  }

  /** A row that is to be skipped has the import start over, if indentation can show where it ends. */
  private refusalOf(fault: SyntaxFault, item: Segment = this.pending): Refusal | ReadAgain {
    const { pass, list } = this;
    if (list) pass.item = list.count + 1;
    const refusal = refusalOfFault(pass, fault);
    const indent = list?.count === 0 ? indentOf(item.text) : list?.indent;
    if (indent === undefined || !fault.problem || pass.lateFacts.brokenRows) return refusal;
    if (!pass.choices.skipBadRows) badJson(pass, () => fault);
    pass.lateFacts.brokenRows = { indent, refusal };
    return new ReadAgain();
  }

  private expectNothing({ text, start }: Segment): void {
    const at = text.search(/[^\s,;]/);
    if (at < 0) return;
    const { pass } = this;
    pass.document = 0;
    pass.line = positionAfter(start(), text.slice(0, at)).line;
    const problem = `the JSON is followed by ${quote(text.slice(at).trim())}`;
    const remedy = 'Remove that, or restore the bracket that is missing before it.';
    throw new Refusal(`At ${pass.place}, ${problem}. ${remedy}`, undefined, pass.line);
  }
}
