import type { Collector, Reader } from '../table/collector';
import { JsonShapes, type AlikeRows } from '../shapes/json-shapes';
import { checkLimit } from '../limits';
import { parseLoosely } from '../text/loose-json';
import { quote } from '../refusal';

function parseLine(line: string): unknown {
  const text = line.trim();
  return parseLoosely(text.endsWith(',') ? text.slice(0, -1) : text);
}

/** One of the first two lines is a whole value, and both start as one. */
export function isJsonLines(head: string): boolean {
  const [first = '', second = ''] = head.trimStart().split(/[\r\n]+/, 2);
  if (!/^[[{]/.test(first) || !/^\s*[[{]/.test(second)) return false;
  return (
    parseLine(first) !== undefined ||
    (/^\{[^[]*[^[:\s]$/.test(first) && parseLine(second) !== undefined)
  );
}

export function jsonLinesReader(collector: Collector): Reader {
  const { pass } = collector;
  const shapes = new JsonShapes(collector);
  let rest = '';
  let line = 0;
  let endedWithReturn = false;
  let alike: AlikeRows | undefined;

  const read = (text: string) => {
    pass.line = ++line;
    if (alike?.template.read(text, 0)) return alike.write(alike.template.cells);
    if (!text.trim()) return;
    const value = parseLine(text);
    if (value !== undefined) shapes.document(value);
    else if (/[\]}],?$/.test(text.trimEnd())) pass.badRow(`${quote(text)} is not valid JSON`);
    else pass.badRow(`${quote(text)} is not JSON, or ends before it is complete`);
  };
  return {
    push(piece) {
      const text = endedWithReturn && piece.startsWith('\n') ? piece.slice(1) : piece;
      endedWithReturn = piece.endsWith('\r');
      const lines = text.split(text.includes('\r') ? /\r\n?|\n/ : '\n');
      lines[0] = rest + lines[0];
      checkLimit('whole', lines[0].length);
      rest = lines.pop()!;
      const [first = ''] = lines;
      // Once a piece, since a template is slow to make.
      if (!alike?.template.read(first, 0)) alike = shapes.alike(first, 0, 'line');
      lines.forEach(read);
    },
    end() {
      read(rest);
      return shapes.end('JSON Lines');
    },
  };
}
