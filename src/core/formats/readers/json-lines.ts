import type { Pass } from '../pass';
import type { Reader } from '../table/collector';
import { badJson, rowsIn } from './broken-json';
import type { AlikeRows, JsonSink } from './json-sink';
import { checkLimit } from '../limits';
import { LINE_END, parseJsonLine } from '../text/syntax';
import { JsonExcerpt } from '../text/json-excerpt';

export function jsonLinesReader(pass: Pass, sink: JsonSink): Reader {
  let rest = '';
  let line = 0;
  let endedWithReturn = false;
  let alike: AlikeRows | undefined;

  const read = (text: string) => {
    pass.line = ++line;
    if (alike?.template.read(text, 0)) return alike.write(alike.template.cells);
    if (!text.trim()) return;
    const value = parseJsonLine(text);
    if (value !== undefined) return sink.document(value, true);
    const excerpt = new JsonExcerpt([{ text, start: () => ({ line, column: 1 }) }]);
    badJson(pass, () => excerpt.fault(), rowsIn(text));
  };
  return {
    push(piece) {
      const text = endedWithReturn && piece.startsWith('\n') ? piece.slice(1) : piece;
      endedWithReturn = piece.endsWith('\r');
      const lines = text.split(text.includes('\r') ? LINE_END : '\n');
      lines[0] = rest + lines[0];
      checkLimit('whole', lines[0].length);
      rest = lines.pop()!;
      const [first = ''] = lines;
      // A template is slow to make, so at most one is made for each piece.
      if (!alike?.template.read(first, 0)) alike = sink.alike?.(first, 0, 'line');
      lines.forEach(read);
    },
    end() {
      read(rest);
      return sink.end('JSON Lines');
    },
  };
}
