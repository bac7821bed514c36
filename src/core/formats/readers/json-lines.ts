import type { Collector, Reader } from '../table/collector';
import { JsonWalker, type AlikeRows } from './json-walker';
import { checkLimit } from '../limits';
import { LINE_END, parseJsonLine } from '../text/syntax';
import { quote } from '../refusal';

export function jsonLinesReader(collector: Collector): Reader {
  const { pass } = collector;
  const walker = new JsonWalker(collector);
  let rest = '';
  let line = 0;
  let endedWithReturn = false;
  let alike: AlikeRows | undefined;

  const read = (text: string) => {
    pass.line = ++line;
    if (alike?.template.read(text, 0)) return alike.write(alike.template.cells);
    if (!text.trim()) return;
    const value = parseJsonLine(text);
    if (value !== undefined) walker.document(value);
    else if (/[\]}],?$/.test(text.trimEnd())) pass.badRow(`${quote(text)} is not valid JSON`);
    else pass.badRow(`${quote(text)} is not JSON, or ends before it is complete`);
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
      if (!alike?.template.read(first, 0)) alike = walker.alike(first, 0, 'line');
      lines.forEach(read);
    },
    end() {
      read(rest);
      return walker.end('JSON Lines');
    },
  };
}
