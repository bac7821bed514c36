import type { Collector } from '../table/collector';
import { SERIES_HEADINGS, TIME_HEADINGS } from '../table/headings';
import { parsePath, valuesAt } from './json-path';
import { isObject, objectWriter, type JsonObject } from '../table/object-rows';
import { dataFrameIn, envelopedIn } from '../shapes/data-frame';
import { RowTemplate } from './json-template';
import { checkNesting } from '../limits';
import { nameIn, NodeNames } from '../table/node-names';
import { ReadAgain } from '../pass';
import { isProbeResult, probeResultWriter } from '../shapes/probe-result';
import { isRecordedRow, recordedRowWriter } from '../shapes/recorded-rows';
import { quote, Refusal } from '../refusal';
import type { RowWriter } from '../table/table';

interface Shape {
  /** What to call it, where "JSON" says too little. */
  label?: string;
  matches: (value: JsonObject) => boolean;
  read: (value: JsonObject, series?: string) => void;
}

export interface AlikeRows {
  template: RowTemplate;
  write: RowWriter;
}

function toolTexts({ content }: JsonObject): string[] {
  if (!Array.isArray(content)) return [];
  return content.flatMap((part) =>
    isObject(part) && typeof part.text === 'string' ? part.text : [],
  );
}

/** The fast way past the table of shapes: a flat object can only be an episode. */
function isFlat(value: JsonObject): boolean {
  for (const key in value) if (typeof value[key] === 'object' && value[key] !== null) return false;
  return true;
}

/** Finds the episodes in parsed JSON. */
export class JsonWalker {
  private label?: string;
  private foundPath = false;
  private readonly nodeNames = new NodeNames();
  /** Nodes of a fleet whose episodes have been read already. */
  readonly streamedNodes = new Set<unknown>();
  private readonly writeEpisode: Shape['read'];
  private readonly writeAnswers: Shape['read'];
  /** The first that matches reads the object. Any other object is an episode. */
  private readonly shapes: Shape[];

  constructor(private readonly collector: Collector) {
    const { as } = collector.pass.choices;
    this.writeEpisode = objectWriter(collector.episodes);
    this.writeAnswers = recordedRowWriter(collector);
    this.shapes = [
      {
        matches: ({ format }) => format === 'waver-rules',
        read: () => {
          throw new Refusal(
            'This is a rules file, not episodes. Import it on the Rules screen, or give it to --rules.',
          );
        },
      },
      {
        label: 'a tool result',
        matches: (value) => toolTexts(value).length > 0,
        read: (value) => this.toolResult(value),
      },
      {
        matches: ({ result }) => isObject(result) && toolTexts(result).length > 0,
        read: ({ result }) => this.item(result),
      },
      {
        label: 'a fleet',
        matches: ({ nodes }) => Array.isArray(nodes),
        read: (value) => this.fleet(value),
      },
      {
        matches: ({ snapshot }) => isObject(snapshot) && Array.isArray(snapshot.nodes),
        read: (value) => this.item({ ...value, ...(value.snapshot as JsonObject), snapshot: null }),
      },
      {
        matches: ({ episodes }) => Array.isArray(episodes),
        read: (value, series) => this.list(value.episodes as unknown[], series ?? nameIn(value)),
      },
      { matches: (value) => 'ci_out' in value || 'ci' in value, read: this.writeEpisode },
      {
        label: 'a probe result',
        matches: (value) => isProbeResult(value) && (!as || as === 'disagreement'),
        read: probeResultWriter(collector),
      },
      {
        label: 'scores',
        matches: ({ scores }) => Array.isArray(scores),
        read: (value, series) => this.list(value.scores as unknown[], series ?? nameIn(value)),
      },
      {
        label: 'recorded answers',
        matches: (value) => collector.pass.lateFacts.hasAnswers || isRecordedRow(value),
        read: (value, series) => this.answers(value, series),
      },
    ];
  }

  /** A whole document, or a line of JSON Lines. */
  document(value: unknown): void {
    const { pass } = this.collector;
    const { jsonPath } = pass.choices;
    if (!jsonPath) {
      if (!this.readUnusual(value)) this.item(value);
      return;
    }
    checkNesting(value, 1);
    const found = valuesAt(value, parsePath(jsonPath));
    const isFound = found.some((each) => each !== undefined);
    const isWrapped = !isFound && isObject(value) && toolTexts(value).length > 0;
    this.foundPath ||= isFound || isWrapped;
    if (isWrapped) this.toolResult(value);
    else this.list(found);
  }

  item(value: unknown, series?: string, depth: number = 1): void {
    const { hasAnswers } = this.collector.pass.lateFacts;
    if (!hasAnswers && isObject(value) && isFlat(value) && typeof value.responses !== 'string')
      return this.writeEpisode(value, series);
    checkNesting(value, depth);
    if (Array.isArray(value)) return this.list(value, series);
    if (!isObject(value)) return this.scalar(value, series);
    const shape = this.shapes.find(({ matches }) => matches(value));
    this.label ??= shape?.label;
    (shape?.read ?? this.writeEpisode)(value, series);
  }

  /** A fast reader for rows like the one at `start`, if any such row is an episode. */
  alike(text: string, start: number, kind: 'item' | 'line'): AlikeRows | undefined {
    const { pass, episodes } = this.collector;
    if (pass.lateFacts.hasAnswers || pass.choices.jsonPath) return undefined;
    const template = RowTemplate.of(text, start, kind);
    if (!template || template.keys.includes('responses')) return undefined;
    return { template, write: episodes.writerFor(template.keys) };
  }

  /** Returns the format's name, with what was found in it. */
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

  /** Reads a document that is a data frame or an envelope. A line of JSON Lines is neither. */
  private readUnusual(value: unknown): boolean {
    const { pass, episodes } = this.collector;
    if (pass.line > 0 || !isObject(value)) return false;
    const frame = dataFrameIn(value);
    if (frame) {
      checkNesting(value, 1);
      this.label ??= 'a data frame';
      const write = episodes.writerFor(frame.headings);
      frame.rows.forEach((cells, index) => {
        pass.item = index + 1;
        write(cells);
      });
      pass.item = 0;
      return true;
    }
    if (this.shapes.some(({ matches }) => matches(value))) return false;
    const [found, other] = envelopedIn(value);
    if (!found || other) return false;
    const path = quote(found.path);
    if (pass.lateFacts.envelope !== 'open') {
      pass.lateFacts.envelope = 'seen';
      pass.warn(
        `There are episodes under ${path}. To read those instead, give that path.`,
        'jsonPath',
      );
      return false;
    }
    checkNesting(value, 1);
    pass.warn(`Read the episodes under ${path}, and left out the rest of the JSON.`);
    this.item(found.content, Array.isArray(found.content) ? nameIn(value) : undefined);
    return true;
  }

  private answers(row: JsonObject, series?: string): void {
    const { lateFacts } = this.collector.pass;
    if (!lateFacts.hasAnswers) {
      lateFacts.hasAnswers = true;
      throw new ReadAgain();
    }
    this.writeAnswers(row, series);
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

  private list(items: unknown[], series?: string): void {
    const { pass } = this.collector;
    const outer = pass.item;
    items.forEach((item, index) => {
      pass.item = index + 1;
      this.item(item, series);
    });
    pass.item = outer;
  }

  private fleet(fleet: JsonObject): void {
    const { pass } = this.collector;
    const timeKey = TIME_HEADINGS.find((key) => key in fleet);
    const seen = new Set<string>();
    if ((fleet.nodes as unknown[]).length === 0) pass.warn('A round without nodes was left out.');
    (fleet.nodes as unknown[]).forEach((node, index) => {
      const name = this.nodeNames.of(isObject(node) ? node : {}, index, seen);
      if (this.streamedNodes.has(node)) return;
      const list = isObject(node) ? node.episodes : node;
      if (Array.isArray(list) && list.length === 0)
        pass.warn(`The node ${quote(name)} has no episodes, and was left out.`);
      pass.node = `series ${quote(name)}`;
      if (!isObject(node)) return this.item(node, name);
      const labels = [...SERIES_HEADINGS, 'name'];
      const entries = Object.entries(node).filter(([key]) => !labels.includes(key));
      if (timeKey && !TIME_HEADINGS.some((key) => key in node))
        entries.push([timeKey, fleet[timeKey]]);
      this.item(Object.fromEntries(entries), name);
    });
    pass.node = '';
  }

  private toolResult(result: JsonObject): void {
    const { pass, readInner } = this.collector;
    const texts = toolTexts(result);
    if (result.isError === true)
      throw new Refusal(`The tool result is an error: ${quote(texts[0])}.`);
    const withData = texts.filter((text) => /^\s*[[{]|```/.test(text));
    if (withData.length > 0 && withData.length < texts.length) {
      pass.warn('Parts of the tool result that are prose were left out.');
    }
    for (const text of withData.length > 0 ? withData : texts) readInner(text);
  }
}
