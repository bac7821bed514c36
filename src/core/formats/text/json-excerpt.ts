import type { JSONPath } from 'jsonc-parser';
import { isContainer } from '../../json';
import { quote } from '../refusal';
import { findJsonFault } from './json-fault';
import { findLostBracket, offsetAt, offsetWithin } from './json-search';
import { respell } from './loose-json';
import { positionAfter, type Position } from './position';

const FIRST_SEARCH = 2 ** 16;
// A search of the text's start may cut a word of Python's in two, which then looks like a fault.
const LONGEST_WORD = 200;

/** A value in parsed JSON, by its keys from `holder`, or else from the top. */
export interface Spot {
  holder?: object;
  keys: JSONPath;
}

/** A stretch of the input. Where it starts is worked out only if that is asked. */
export interface Segment {
  text: string;
  start: () => Position;
}

export interface SyntaxFault {
  line: number;
  /** The column is left out where Python's spellings before it make it uncertain. */
  column?: number;
  /** A sentence, or undefined if the only fault is that the text stops too soon. */
  problem?: string;
}

function pathTo(holder: object, value: unknown): JSONPath | undefined {
  if (value === holder) return [];
  if (!isContainer(value)) return undefined;
  for (const key of Array.isArray(value) ? value.keys() : Object.keys(value)) {
    const rest = pathTo(holder, (value as Record<string, unknown>)[key]);
    if (rest) return [key, ...rest];
  }
  return undefined;
}

/** Returns the end of the line above `offset`, if it holds no more than a lost bracket leaves. */
function emptiedLineAbove(text: string, offset: number): number | undefined {
  const from = Math.max(0, offset - LONGEST_WORD);
  const match = /(\n[ \t]*,?)\r?\n.*$/.exec(text.slice(from, offset));
  return match ? from + match.index + match[1]!.length : undefined;
}

/**
 * Some JSON with the places that it came from, which has gaps where lists were read in slices. It
 * finds the line of a value or of a fault, and costs nothing until then.
 */
export class JsonExcerpt {
  private last?: { holder?: object; keys: string; line: number };

  constructor(
    private readonly segments: Segment[],
    /** What the text parses to. */
    private readonly value?: unknown,
  ) {}

  /** Where `spot` is a whole record, the line is that of the value in it which `problem` quotes. */
  lineOf({ holder, keys }: Spot, problem: string): number {
    const asked = JSON.stringify([keys, problem]);
    const isQuoted = (value: unknown): boolean => problem.includes(` is ${quote(value)};`);
    if (this.last?.keys === asked && this.last.holder === holder) return this.last.line;
    const above = holder ? pathTo(holder, this.value) : [];
    const path = above ? [...above, ...keys] : [];
    const { line } = this.search((text, isAll) => {
      const offset = offsetAt(text, path) ?? (isAll ? 0 : undefined);
      if (offset === undefined) return undefined;
      return { offset: problem ? offsetWithin(text, offset, isQuoted) : offset };
    });
    this.last = { holder, keys: asked, line };
    return line;
  }

  /** Finds the first fault. Text that has none is taken to stop too soon. */
  fault(): SyntaxFault {
    return this.search<{ offset: number; problem?: string }>((text, isAll) => {
      const fault = findJsonFault(text, { allowRepeats: true });
      if (!isAll && (!fault || fault.end > text.length - LONGEST_WORD)) return undefined;
      const lost = fault && findLostBracket(text);
      if (lost) {
        const { offset, bracket, hadOwnLine } = lost;
        const mended = text.slice(0, offset) + bracket + text.slice(offset);
        const next = findJsonFault(mended, { allowRepeats: true });
        // A lost bracket may have made the reader take too much text for a document, or too little.
        const isWhole = next?.kind === 'goes on' || next?.kind === 'cut short';
        if (!next || next.end > fault.end + 1 || (isWhole && fault.kind !== 'cut short')) {
          const lineEnd = /^,?[ \t]*(\r\n?|\n)[ \t]*/.exec(text.slice(offset))?.[0] ?? '';
          const problem = `${'[{'.includes(bracket) ? 'An opening' : 'A closing'} "${bracket}" is missing.`;
          return { offset: offset + (hadOwnLine ? lineEnd.length : 0), problem };
        }
      }
      if (!fault || fault.kind === 'cut short') return { offset: text.trimEnd().length };
      const before = text.slice(0, fault.offset).trimEnd().length;
      const emptied = fault.kind === 'lacks bracket' && emptiedLineAbove(text, fault.offset);
      if (emptied) return { offset: emptied, problem: 'A bracket is missing.' };
      const isAfterLineEnd = /[\r\n]/.test(text.slice(before, fault.offset));
      return fault.kind === 'lacks comma' && isAfterLineEnd
        ? { offset: before, problem: 'A comma or a closing bracket is missing after this line.' }
        : { offset: fault.offset, problem: fault.problem };
    });
  }

  /** Searches ever more of the text, since what is sought is most often near its start. */
  private search<Found extends { offset: number }>(
    find: (text: string, isAll: boolean) => Found | undefined,
  ): Omit<Found, 'offset'> & { line: number; column?: number } {
    const { segments } = this;
    for (let size = FIRST_SEARCH; ; size *= 8) {
      let room = size;
      const texts = segments.map(({ text }) => {
        const part = text.slice(0, Math.max(0, room));
        room -= text.length;
        return respell(part);
      });
      const found = find(texts.join(''), room >= 0);
      if (!found) continue;
      let { offset } = found;
      let at = 0;
      while (at < texts.length - 1 && offset >= texts[at]!.length) offset -= texts[at++]!.length;
      const before = texts[at]!.slice(0, offset);
      const { line, column } = positionAfter(segments[at]!.start(), before);
      return { ...found, line, column: segments[at]!.text.startsWith(before) ? column : undefined };
    }
  }
}
