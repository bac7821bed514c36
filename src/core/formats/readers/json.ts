import type { Collector, Reader } from '../table/collector';
import { StreamedFleet } from './streamed-fleet';
import { isObject } from '../table/object-rows';
import { JsonWalker, type AlikeRows } from './json-walker';
import { checkLimit } from '../limits';
import { findJsonFault } from '../text/json-fault';
import { parseLoosely } from '../text/loose-json';
import { nameIn } from '../table/node-names';
import { ReadAgain } from '../pass';
import { quote, Refusal } from '../refusal';

const EPISODES_KEY = /["']episodes["']\s*:\s*$/;
// The list of episodes in {nodes: [{episodes: [...]}]} lies this many brackets deep.
const NODE_LIST_DEPTH = 4;
// A fleet's outline, its text without those lists, is parsed again for each node, so it must be small.
const LONGEST_OUTLINE = 2 ** 19;

/**
 * Reads JSON documents. If the first is a list, or has one under `episodes` or in each of its
 * `nodes`, that is read a few items at a time; anything else is gathered and parsed whole.
 */
export class JsonReader implements Reader {
  private readonly walker: JsonWalker;
  /** The text of the unfinished document, or of the unfinished item while a list is open. */
  private pending = '';
  /** The blank text before the document, which counts towards its line numbers. */
  private lead = '';
  private documents = 0;
  private depth = 0;
  private openQuote = '';
  private isEscaped = false;
  private mayStream: boolean;
  /** The list that is being read by the item, and the document's text before it. */
  private list?: { depth: number; before: string; count: number; series?: string };
  private streamed?: { series?: string };
  private fleet?: StreamedFleet;
  private alike?: AlikeRows;

  constructor(private readonly collector: Collector) {
    this.walker = new JsonWalker(collector);
    this.mayStream = !collector.pass.choices.jsonPath;
  }

  push(text: string): void {
    let start = 0;
    let mayLeap = true;
    let mayBeAlike = true;
    const take = (end: number): string => {
      const taken = this.pending + text.slice(start, end);
      this.pending = '';
      start = end;
      return taken;
    };
    for (let at = 0; at < text.length; at++) {
      const character = text[at]!;
      if (this.openQuote) {
        if (character === this.openQuote && !this.isEscaped) this.openQuote = '';
        this.isEscaped = character === '\\' && !this.isEscaped;
      } else if (character === '"' || character === "'") {
        if (this.depth > 0) this.openQuote = character;
      } else if (character === ',' && this.depth === this.list?.depth) {
        this.item(take(at));
        if (mayBeAlike) at = this.readAlike(text, at);
        if (mayLeap) at = this.leap(text, at);
        mayLeap = mayBeAlike = false;
        start = at + 1;
      } else if (character === '{' || character === '[') {
        if (this.depth === 0) this.expectNothing((this.lead = take(at)));
        checkLimit('nesting', ++this.depth);
        if (character === '[' && this.mayStream && !this.list && this.depth <= NODE_LIST_DEPTH) {
          const before = take(at);
          if (this.openList(before)) {
            start = at + 1;
            mayBeAlike = true;
          } else this.pending = before;
        }
      } else if ((character === '}' || character === ']') && this.depth > 0) {
        if (this.depth === this.list?.depth) this.closeList(take(at));
        if (--this.depth === 0) this.document(take(at + 1));
      }
    }
    this.pending += text.slice(start);
    checkLimit('whole', this.pending.length);
  }

  end(): string {
    if (this.depth > 0) {
      const { node } = this.collector.pass;
      const place = this.list ? `, in ${node && `${node}, `}episode ${this.list.count + 1}` : '';
      throw new Refusal(
        `The JSON ends before it is complete${place}. Copy or export it again, to the end.`,
      );
    }
    this.expectNothing(this.pending);
    this.collector.pass.document = 0;
    return this.walker.end('JSON');
  }

  /** Reads the flat rows that are alike after the comma at `from`, and returns the last comma. */
  private readAlike(text: string, from: number): number {
    const { pass } = this.collector;
    let start = from + 1;
    if (!this.alike?.template.read(text, start))
      this.alike = this.walker.alike(text, start, 'item');
    if (!this.alike) return from;
    const { template, write } = this.alike;
    for (let next; (next = template.read(text, start)); start = next) {
      pass.item = ++this.list!.count;
      write(template.cells, this.list!.series);
    }
    return start - 1;
  }

  /**
   * Parses from the comma at `from` to what looks like the last comma between items, and returns
   * where that is. A wrong guess cannot parse, and then the scan goes on a character at a time.
   */
  private leap(text: string, from: number): number {
    const afterObject = text.lastIndexOf('},') + 1;
    const to = afterObject || text.lastIndexOf(',');
    const items = to > from ? parseLoosely(`[${text.slice(from + 1, to)}]`) : undefined;
    if (!Array.isArray(items)) return from;
    for (const item of items) this.add(item);
    return to;
  }

  private add(item: unknown): void {
    this.collector.pass.item = ++this.list!.count;
    this.walker.item(item, this.list!.series, this.depth + 1);
  }

  private item(text: string): void {
    const item = parseLoosely(text);
    if (item !== undefined) return this.add(item);
    this.collector.pass.item = ++this.list!.count;
    this.collector.pass.badRow(`${quote(text)} is not valid JSON`);
  }

  /** Whether the list that follows `before` is one to read by the item. */
  private openList(before: string): boolean {
    const { depth } = this;
    const { pass } = this.collector;
    let series: string | undefined;
    if (depth > 1 && !this.mayHoldEpisodes(before)) return false;
    if (depth === NODE_LIST_DEPTH) {
      series = (this.fleet ??= new StreamedFleet(pass.lateFacts)).openNode(before);
      if (series === undefined) return false;
      pass.node = `series ${quote(series)}`;
    } else {
      const sofar = parseLoosely(`${before}[]}`);
      series = isObject(sofar) ? (pass.lateFacts.lateName ?? nameIn(sofar)) : undefined;
      this.mayStream = false;
      this.streamed = { series };
    }
    this.list = { depth, before, count: 0, series };
    return true;
  }

  private mayHoldEpisodes(before: string): boolean {
    const isPlace =
      this.depth === NODE_LIST_DEPTH
        ? before.length <= LONGEST_OUTLINE
        : this.depth === 2 && !this.fleet?.hasStarted;
    return isPlace && EPISODES_KEY.test(before.slice(-200));
  }

  private closeList(last: string): void {
    if (last.trim()) this.item(last);
    if (this.depth === NODE_LIST_DEPTH) {
      this.fleet!.closeNode(this.list!.count);
      this.collector.pass.node = '';
    }
    this.pending = `${this.list!.before}[`;
    this.list = undefined;
    this.collector.pass.item = 0;
  }

  private document(text: string): void {
    const { streamed } = this;
    const { lateFacts } = this.collector.pass;
    const value = parseLoosely(text);
    if (value === undefined) throw this.refusalOf(text);
    this.mayStream = false;
    this.streamed = undefined;
    const name = streamed && isObject(value) ? nameIn(value) : undefined;
    if (name && name !== streamed?.series && !lateFacts.lateName) {
      lateFacts.lateName = name;
      throw new ReadAgain();
    }
    if (this.fleet?.hasStarted && isObject(value)) {
      for (const node of this.fleet.settle(value)) this.walker.streamedNodes.add(node);
    }
    this.fleet = undefined;
    this.walker.document(value);
    this.collector.pass.document = ++this.documents + 1;
  }

  private refusalOf(document: string): Refusal {
    const text = this.lead.replace(/[,;]/g, ' ') + document;
    const { message, problem, offset } = findJsonFault(text)!;
    // Earlier documents and lists that were read by the item are not in the text, nor are their lines.
    const hasAllLines = this.documents === 0 && !this.streamed && !this.fleet?.hasStarted;
    const fault = hasAllLines ? message : `At ${quote(text.slice(offset))}: ${problem}`;
    return new Refusal(`The JSON is not valid. ${fault}`);
  }

  private expectNothing(text: string): void {
    if (/[^\s,;]/.test(text))
      throw new Refusal(`The JSON is followed by ${quote(text)}. Remove that.`);
  }
}
