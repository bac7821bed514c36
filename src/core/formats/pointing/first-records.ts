/** Finds the records at the start of an input, without judging what they mean. */
import { parse as parseLeniently } from 'jsonc-parser';
import { isJsonMap, type JsonObject } from '../../json';
import { unwatchedTask } from '../../task';
import { checkLimit } from '../limits';
import { noLateFacts, Pass, ReadAgain } from '../pass';
import { hasCodeFence } from '../readers/code-fence';
import { decode } from '../text/decode';
import { parseLoosely } from '../text/loose-json';
import { LINE_END, parseJsonLine, syntaxOf } from '../text/syntax';
import type { Source } from '../types';
import { firstRows, headerByWidth, recordMaker } from './table-records';

const LONGEST_START = 2 * 2 ** 20;
export const MOST_SURVEYED = 300;

async function startOf(source: Source, lateFacts = noLateFacts()): Promise<string> {
  let start = '';
  try {
    for await (const text of decode(source, new Pass({}, lateFacts), unwatchedTask()))
      if ((start += text).length >= LONGEST_START) break;
  } catch (error) {
    if (error instanceof ReadAgain) return startOf(source, lateFacts);
    throw error;
  }
  return start;
}

/** The start of a large document is not JSON, but this parser gives what it holds so far. */
function parseStart(text: string): unknown {
  try {
    return parseLoosely(text) ?? parseLeniently(text);
  } catch (error) {
    // The parser calls itself for each level, so endless nesting overflows the stack.
    if (error instanceof RangeError) checkLimit('nesting', Infinity);
    throw error;
  }
}

function valuesIn(text: string): unknown[] {
  const syntax = syntaxOf(text);
  if (syntax === 'json') return [parseStart(text)].flat();
  if (syntax === 'json-lines') return text.split(LINE_END, MOST_SURVEYED).flatMap(parseJsonLine);
  if (hasCodeFence(text)) return valuesIn(text.split(/^[ \t]*(?:`{3,}|~{3,}).*$/m, 2)[1] ?? '');
  const header = headerByWidth(text.slice(0, LONGEST_START / 8));
  if (!header) return [];
  const recordOf = recordMaker(header.headings);
  return firstRows(text, header.delimiter, MOST_SURVEYED)
    .filter(({ cells, line }) => line > header.line && !/^[-:,]+$/.test(cells.join()))
    .map(({ cells }) => recordOf(cells));
}

/** Gives the first rows, lines or items of an input. A JSON document is one record. */
export async function firstRecords(source: Source): Promise<JsonObject[]> {
  return valuesIn(await startOf(source))
    .slice(0, MOST_SURVEYED)
    .filter(isJsonMap);
}
