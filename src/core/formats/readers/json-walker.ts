import { isJsonMap, type JsonObject } from '../../json';
import { checkNesting } from '../limits';
import type { SpotFinder } from '../place';
import { quote, Refusal } from '../refusal';
import { SHAPES } from '../shapes';
import { openListing } from '../shapes/listing';
import type { Shape, ShapeContext, ShapeReader } from '../shapes/shape';
import { toolResult } from '../shapes/tool-result';
import type { Collector } from '../table/collector';
import { objectWriter } from '../table/object-rows';
import { parsePath, spotsAt, valuesAt } from './json-path';
import type { AlikeRows, JsonSink, ListingItems } from './json-sink';
import { RowTemplate } from './json-template';

const TEXT_KEYS = SHAPES.flatMap(({ textKeys = [] }) => textKeys);
const LISTINGS = SHAPES.flatMap(({ listing }) => listing ?? []);

/** Most objects are flat episodes, and telling that is much faster than asking every shape. */
function isFlatEpisode(value: JsonObject): boolean {
  for (const key in value) if (typeof value[key] === 'object' && value[key] !== null) return false;
  return !TEXT_KEYS.some((key) => typeof value[key] === 'string' || value[key] === true);
}

/** Walks through parsed JSON, and hands each object to the first shape that accepts it. */
export class JsonWalker implements JsonSink, ShapeContext {
  readonly listingPaths = LISTINGS.map(({ path }) => path);
  readonly streamedNodes = new Set<unknown>();
  readonly episode: ShapeContext['episode'];
  private readonly readers: { shape: Shape; read: ShapeReader }[];
  private label?: string;
  private foundPath = false;

  constructor(readonly collector: Collector) {
    this.episode = objectWriter(collector.episodes);
    this.readers = SHAPES.map((shape) => ({ shape, read: shape.open(this) }));
  }

  document(value: unknown, isLine: boolean = false): void {
    const { choices } = this.collector.pass;
    if (!choices.jsonPath) return this.item(value, undefined, 1, !isLine);
    checkNesting(value, 1);
    const path = parsePath(choices.jsonPath);
    const found = valuesAt(value, path);
    const isFound = found.some((each) => each !== undefined);
    // The path may lead into the text that a tool result holds.
    const isWrapped = !isFound && isJsonMap(value) && toolResult.open(this)(value);
    this.foundPath ||= isFound || isWrapped;
    if (!isWrapped) this.list(found, undefined, spotsAt(value, path, found));
  }

  item(value: unknown, series?: string, depth: number = 1, isDocument: boolean = false): void {
    const { hasAnswers } = this.collector.pass.lateFacts;
    if (!hasAnswers && isJsonMap(value) && isFlatEpisode(value)) return this.episode(value, series);
    checkNesting(value, depth);
    if (Array.isArray(value)) return this.list(value, series);
    if (!isJsonMap(value)) return this.scalar(value, series);
    const earlierLabel = this.label;
    const accepted = this.readers.find(
      ({ shape, read }) => (isDocument || !shape.isWholeDocument) && read(value, series),
    );
    // The first and outermost shape names the format, so it replaces a label from inside it.
    this.label = earlierLabel ?? accepted?.shape.label ?? this.label;
    if (accepted) return;
    this.collector.leftovers.noteParts(value);
    this.episode(value, series);
  }

  list(items: unknown[], series?: string, spotOf?: SpotFinder): void {
    this.collector.pass.each(items, 'episode', (item) => this.item(item, series), spotOf);
  }

  openListing(outline: JsonObject): ListingItems | undefined {
    for (const listing of LISTINGS) {
      const read = openListing(listing, outline, this);
      if (!read) continue;
      this.label ??= listing.label;
      const readItem = (item: unknown): void => {
        checkNesting(item, listing.path.length + 2);
        read(item);
      };
      return { noun: listing.noun, read: readItem };
    }
    return undefined;
  }

  alike(text: string, start: number, kind: 'item' | 'line'): AlikeRows | undefined {
    const { pass, episodes } = this.collector;
    if (pass.lateFacts.hasAnswers || pass.choices.jsonPath) return undefined;
    const template = RowTemplate.of(text, start, kind);
    if (!template) return undefined;
    // A row with a CI of its own is an episode, whatever text it has.
    const isScored = template.keys.some((key) => key === 'ci_out' || key === 'ci');
    if (!isScored && template.keys.some((key) => TEXT_KEYS.includes(key))) return undefined;
    return { template, write: episodes.writerFor(template.keys) };
  }

  end(format: string): string {
    const { jsonPath } = this.collector.pass.choices;
    if (jsonPath && !this.foundPath) {
      throw new Refusal(
        `There is nothing at the path ${quote(jsonPath)}. Check its spelling.`,
        'jsonPath',
      );
    }
    return this.label ? `${format}: ${this.label}` : format;
  }

  private scalar(value: unknown, series?: string): void {
    const { pass, episodes } = this.collector;
    if (pass.lateFacts.hasAnswers) {
      pass.badRow(`there is ${quote(value)}; expected an object with prompt and responses`);
    } else if (episodes.length === 0 || pass.choices.as === 'values' || pass.choices.jsonPath) {
      pass.itemNoun = 'number';
      this.collector.addNumber(value, series);
      pass.itemNoun = 'episode';
    } else pass.badRow(`there is ${quote(value)}; expected an object with fields such as ci_out`);
  }
}
