import type { Collector, Reader } from '../table/collector';
import { checkLimit } from '../limits';
import { Refusal } from '../refusal';

const FENCE = /^[ \t]*(?:`{3,}|~{3,})[ \t]*([\w-]*)[ \t]*$/;
const DATA_LANGUAGE = /^(json\w*|ndjson|csv|tsv)$/i;

export function hasCodeFence(head: string): boolean {
  const start = head.search(new RegExp(FENCE, 'm'));
  // A fence after an odd number of quotes is inside a cell of a table.
  return start >= 0 && head.slice(0, start).split('"').length % 2 === 1;
}

function blocksOf(text: string): { language: string; firstLine: number; lines: string[] }[] {
  const blocks: ReturnType<typeof blocksOf> = [];
  let open: string[] | undefined;
  text.split(/\r\n?|\n/).forEach((line, index) => {
    const fence = FENCE.exec(line);
    if (!fence) open?.push(line);
    else if (open) open = undefined;
    else blocks.push({ language: fence[1]!, firstLine: index + 1, lines: (open = []) });
  });
  return blocks;
}

export function codeFenceReader({ pass, readInner }: Collector): Reader {
  let text = '';
  return {
    push: (piece) => checkLimit('whole', (text += piece).length),
    end() {
      const blocks = blocksOf(text);
      const labelled = blocks.filter(({ language }) => DATA_LANGUAGE.test(language));
      const chosen = labelled.length > 0 ? labelled : blocks;
      if (chosen.length === 0) throw new Refusal('The code fence is empty.');
      if (chosen.length < blocks.length)
        pass.warn('Code blocks not marked as JSON or CSV were left out.');
      // Blank lines in place of the prose keep the line numbers true.
      const formats = chosen.map(({ firstLine, lines }) =>
        readInner('\n'.repeat(firstLine) + lines.join('\n')),
      );
      return `${formats[0]}, in a code fence`;
    },
  };
}
