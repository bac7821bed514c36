/** Turns the text of a suite file into plain data, and finds the line of any value in it. */
import { findNodeAtLocation, parseTree, type Node as JsonNode } from 'jsonc-parser';
import { isAlias, isMap, isScalar, isSeq, parseDocument, visit, type Document } from 'yaml';
import type { Alias, Scalar, YAMLError, YAMLMap, YAMLSeq } from 'yaml';
import { Refusal } from '../formats/refusal';
import { findJsonFault } from '../formats/text/json-fault';
import { isJsonMap, type Json, type JsonMap } from '../json';
import { lineAt, refusalAt, withoutKeys, type Path } from './place';
import type { SuiteSyntax } from './types';

export interface SuiteDocument {
  value: Json;
  /** The line of the value at `path`, or of the nearest one around it that the file has. */
  lineOf: (path: Path) => number;
}

const LARGEST_MB = 20;
// YAML is far slower to parse than JSON.
const LARGEST_YAML_MB = 4;
// A file has fewer values than characters, so only aliases can pass this many more.
const MOST_REPEATED = 200_000;
const DEEPEST = 64;
const TEXT_PATH =
  /^(name|(models\.\d+|scorer)\.(name|model|keyEnv)|(models\.\d+\.)?settings\.system|prompts\.\d+(\.(prompt|(expected|rewordings)(\.\d+)?|messages\.\d+\.content))?)$/;
const PLAIN_NUMBER = /^-?((0|[1-9]\d*)(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const NEEDS_QUOTES = 'Put quotes around text that holds ": " or starts with a sign.';

const COMMA_ENDS_TEXT =
  'Inside brackets a comma ends the text. Put quotes around text that has one.';

const YAML_PROBLEMS: Partial<Record<YAMLError['code'], string>> = {
  BLOCK_AS_IMPLICIT_KEY: `Check the indentation. ${NEEDS_QUOTES}`,
  UNEXPECTED_TOKEN: `Something stands where it cannot. Check the indentation. ${NEEDS_QUOTES}`,
  BAD_SCALAR_START: 'Put quotes around text that starts with a sign.',
  MULTIPLE_DOCS: 'A second document starts here. Keep one suite in a file.',
  TAB_AS_INDENT: 'Indent with spaces instead of tabs.',
  TAG_RESOLVE_FAILED: 'Put quotes around text that starts with "!".',
  RESOURCE_EXHAUSTION: 'This is nested too deeply.',
};

export function checkSuiteFileSize(size: number): void {
  if (size > LARGEST_MB * 1e6)
    throw new Refusal(`A suite file can be at most ${LARGEST_MB} MB. Split it into several.`);
}

function holdsText(path: Path): boolean {
  return path.length <= 5 && TEXT_PATH.test(path.join('.'));
}

/**
 * Where text is meant, `1.10` and `True` stay as they were typed. Elsewhere only a number that would
 * lose digits does, such as the postcode `007` or an id of twenty digits.
 */
function asTyped(value: number | boolean, source: string, path: Path): Json {
  if (holdsText(path)) return source;
  if (typeof value === 'boolean') return value;
  const isRounded = /^-?\d+$/.test(source) && !Number.isSafeInteger(value);
  const isLost = !PLAIN_NUMBER.test(source) || !Number.isFinite(value);
  return isLost || (isRounded && path.includes('expected')) ? source : value;
}

function readJson(text: string): SuiteDocument {
  const fault = findJsonFault(text);
  if (fault) {
    // What was found may be a key that was pasted without its quotes, or beside a missing comma.
    const message = fault.message.replace(/, but found "(?![[\]{},:]"\.$).*/s, '.');
    throw new Refusal(`The JSON is not valid. ${withoutKeys(message)}`);
  }
  const root = parseTree(text)!;
  const valueOf = (
    { type, children = [], offset, length, ...node }: JsonNode,
    path: Path,
  ): Json => {
    if (type === 'array') return children.map((child, index) => valueOf(child, [...path, index]));
    if (type === 'object') {
      const entries = children.map(({ children: [name, child] = [] }): [string, Json] => {
        const key = name!.value as string;
        return [key, valueOf(child!, [...path, key])];
      });
      return Object.fromEntries(entries);
    }
    if (type === 'string' || type === 'null') return node.value as Json;
    return asTyped(node.value as number | boolean, text.slice(offset, offset + length), path);
  };
  const lineOf = (path: Path): number => {
    const node = path.length > 0 ? findNodeAtLocation(root, [...path]) : root;
    if (!node) return lineOf(path.slice(0, -1));
    return lineAt(text, (node.parent?.type === 'property' ? node.parent : node).offset);
  };
  return { value: valueOf(root, []), lineOf };
}

function offsetOf(node: unknown): number {
  return (node as Partial<Scalar> | null)?.range?.[0] ?? 0;
}

function keyOf(key: unknown): string | undefined {
  return isScalar(key) ? (key.source ?? String(key.value)) : undefined;
}

/** The library's own look-up reads the document anew for each alias. */
function targetsOfAliases(document: Document): Map<Alias, unknown> {
  const anchors = new Map<string, unknown>();
  const targets = new Map<Alias, unknown>();
  visit(document, {
    Node(_, node) {
      if (isAlias(node)) targets.set(node, anchors.get(node.source));
      else if (node.anchor) anchors.set(node.anchor, node);
    },
  });
  return targets;
}

/** YAML reads [Well, what is it?] as two items, of which only the last ends as a sentence does. */
function splitsSentence({ flow, items }: YAMLSeq): boolean {
  const plain = items.map((item) => (isScalar(item) && item.type === 'PLAIN' && item.source) || '');
  return (
    !!flow &&
    plain.some((text, at) => /[^.?!]$/.test(text) && /^\p{Ll}.*[.?!]$/u.test(plain[at + 1] ?? ''))
  );
}

function parseYaml(text: string): Document {
  if (text.length > LARGEST_YAML_MB * 1e6) {
    throw new Refusal(
      `A suite file in YAML can be at most ${LARGEST_YAML_MB} MB. Split it, or write it as JSON.`,
    );
  }
  // The library's check of keys is quadratic, and its long messages would show a pasted key.
  // YAML 1.1 would read `n` and `no` as false, so a directive that asks for it is not followed.
  const document = parseDocument(text, { schema: 'core', prettyErrors: false, uniqueKeys: false });
  const fault = document.errors[0] ?? document.warnings.find(({ code }) => code in YAML_PROBLEMS);
  if (!fault) return document;
  const problem = YAML_PROBLEMS[fault.code] ?? `${fault.message}.`;
  const { message } = refusalAt(lineAt(text, fault.pos[0]), [], problem);
  throw new Refusal(`The YAML is not valid. ${message}`);
}

function readYaml(text: string): SuiteDocument {
  const document = parseYaml(text);
  const targets = targetsOfAliases(document);
  const expanded = { values: 0, characters: 0 };

  function refuse(node: unknown, path: Path, problem: string): never {
    throw refusalAt(lineAt(text, offsetOf(node)), path.slice(0, 6), problem);
  }

  function scalarOf(node: Scalar, path: Path): Json {
    const { value, source = '', type, range } = node;
    expanded.characters += source.length;
    // YAML reads "Close ticket #12" as "Close ticket" and a comment.
    if (
      type === 'PLAIN' &&
      holdsText(path) &&
      /^[ \t]*#\S/.test(text.slice(range![1], range![1] + 80))
    )
      refuse(node, path, 'YAML drops what follows "#". Put quotes around the text.');
    if (typeof value === 'number' || typeof value === 'boolean')
      return asTyped(value, source, path);
    return value === null || typeof value === 'string' ? value : source;
  }

  function mapOf({ items }: YAMLMap, path: Path, depth: number): JsonMap {
    const own = new Map<string, Json>();
    const merged: JsonMap[] = [];
    for (const { key, value } of items) {
      const name = keyOf(key) ?? refuse(key, path, 'Put quotes around text that starts with "{".');
      expanded.characters += name.length;
      // YAML reads {content: Hello, you} as "Hello" and a second key.
      if (value === null) refuse(key, path, COMMA_ENDS_TEXT);
      if (own.has(name)) refuse(key, [...path, name], 'This is given twice. Keep one.');
      const isMerge = name === '<<' && (key as Scalar).type === 'PLAIN' && !isScalar(value);
      if (!isMerge) own.set(name, valueOf(value, [...path, name], depth));
      else {
        for (const each of isSeq(value) ? value.items : [value]) {
          const map = valueOf(each, path, depth);
          merged.unshift(isJsonMap(map) ? map : refuse(key, path, '"<<" takes only a mapping.'));
        }
      }
    }
    return Object.fromEntries([...merged.flatMap((map) => Object.entries(map)), ...own]);
  }

  function valueOf(node: unknown, path: Path, depth: number): Json {
    if (depth > DEEPEST) refuse(node, path, 'This is nested too deeply, or holds itself.');
    if (++expanded.values > text.length + MOST_REPEATED || expanded.characters > LARGEST_MB * 1e6)
      refuse(node, path, 'With its aliases written out, the file is too large. Use fewer.');
    if (isAlias(node)) {
      const problem = 'This alias has no anchor. Put quotes around text that starts with "*".';
      return valueOf(targets.get(node) ?? refuse(node, path, problem), path, depth + 1);
    }
    if (isMap(node)) return mapOf(node, path, depth + 1);
    if (isSeq(node) && path.at(-1) === 'rewordings' && splitsSentence(node))
      refuse(node, path, COMMA_ENDS_TEXT);
    if (isSeq(node)) return node.items.map((item, at) => valueOf(item, [...path, at], depth + 1));
    return isScalar(node) ? scalarOf(node, path) : null;
  }

  function lineOf(path: Path): number {
    let node: unknown = document.contents;
    let offset = offsetOf(node);
    for (const step of path) {
      if (isAlias(node)) node = targets.get(node);
      const pair = isMap(node) ? node.items.find(({ key }) => keyOf(key) === step) : undefined;
      node = isSeq(node) ? node.items[step as number] : pair?.value;
      if (pair ?? node) offset = offsetOf(pair?.key ?? node);
    }
    return lineAt(text, offset);
  }

  return { value: valueOf(document.contents, [], 0), lineOf };
}

/** JSON has a reader of its own, which is faster and does not forgive what other tools would not. */
function syntaxOf(text: string): SuiteSyntax {
  return /^\s*(\[|\{\s*(["'“}/]|$))/.test(text) ? 'json' : 'yaml';
}

export function readDocument(text: string): SuiteDocument {
  checkSuiteFileSize(text.length);
  if (!text.trim()) throw new Refusal('The suite file is empty.');
  if (/^\s*\{(?![^\r\n]*"prompts")[^\r\n]*"responses"/.test(text.slice(0, 100_000)))
    throw new Refusal('This is not a suite file: it holds answers, as the results of a run do.');
  return syntaxOf(text) === 'json' ? readJson(text) : readYaml(text.replace(/\r\n?/g, '\n'));
}
