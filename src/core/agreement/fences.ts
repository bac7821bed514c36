/** A block of Markdown between two rows of backticks. */
export interface FencedBlock {
  /** The language named after the backticks, in lower case. It is empty if none was. */
  language: string;
  text: string;
}

// A fence may open or close within a line, and an answer that was cut off never closes it.
// Backticks that other characters follow within a line are part of a string in the block.
const FENCED =
  /(`{3,9}|^~{3,9})(?:[ \t]?([\w+#-]{0,20})[^\n`{[]{0,80}\n|(json)\b)?([^]*?)(?:\1(?![^\s.,`<])|(?<=^[ \t]{0,20})\1|(?![^]))/gim;

export function fencedBlocks(answer: string): FencedBlock[] {
  if (!/```|~~~/.test(answer)) return [];
  return [...answer.matchAll(FENCED)]
    .map(([, , named, inline, text]) => ({
      language: (named ?? inline ?? '').toLowerCase(),
      text: text!,
    }))
    .filter(({ text }) => text.trim() !== '');
}

export function withoutFences(answer: string): string {
  return answer.replace(FENCED, ' ').trim();
}
