/** Cuts one pasted text into answers. */
import { splitInlineReasoning } from '../../../core/probes/inline-reasoning';
import { areNumbering, labelOf } from './labels';

const PATTERNS = {
  rule: /^[ \t]*(?:-{3,}|={3,})[ \t]*$/m,
  blank: /\n\s*\n/,
  line: /\n/,
};

export type Separator = keyof typeof PATTERNS | 'json' | 'label';

const LONGEST_TAG = 40;

/** Reads answers from a JSON list, or from the `responses` of a copied run. */
function jsonAnswers(text: string): string[] | undefined {
  try {
    const parsed = JSON.parse(text) as { responses?: unknown } | null;
    const list = Array.isArray(parsed) ? parsed : parsed?.responses;
    if (!Array.isArray(list)) return undefined;
    return list.map((item: unknown) => (typeof item === 'string' ? item : JSON.stringify(item)));
  } catch {
    return undefined;
  }
}

/** Cuts at each label like the first. An answer's own numbered list has other labels, or repeats. */
function labelledAnswers(text: string): string[] | undefined {
  const lines = text.trim().split(/\r?\n/);
  // A line such as "Here are the answers:" may come first.
  if (!labelOf(lines[0]!) && /:\s*$/.test(lines[0]!)) lines.shift();
  const labels = lines.map(labelOf);
  const first = labels[lines.findIndex((line) => line.trim())];
  const starts = labels.flatMap((label, at) =>
    first && label?.word === first.word ? { ...label, at } : [],
  );
  if (!areNumbering(starts)) return undefined;
  const answers = starts.map(({ at, length }, index) => {
    const own = [lines[at]!.slice(length), ...lines.slice(at + 1, starts[index + 1]?.at)];
    const end = own.findLastIndex((line) => line.trim() && !PATTERNS.rule.test(line));
    return own
      .slice(0, end + 1)
      .join('\n')
      .trim();
  });
  return answers.filter(Boolean).length >= 2 ? answers : undefined;
}

function withoutLabels(parts: string[]): string[] {
  const labels = parts.flatMap((part) => labelOf(part) ?? []);
  if (labels.length < parts.length || !areNumbering(labels)) return parts;
  const rests = parts.map((part, index) => part.slice(labels[index]!.length).trim());
  return rests.every(Boolean) ? rests : parts;
}

/** A block of reasoning has lines and paragraphs of its own, and belongs to the answer after it. */
function joinReasoning(parts: string[]): string[] {
  const lacksAnswer = (text: string): boolean =>
    !splitInlineReasoning({ text, reasoning: '' }).text.trim();
  const answers: string[][] = [];
  let open: string[] | undefined;
  for (const part of parts) {
    if (open) open.push(part);
    else answers.push((open = [part]));
    // The opening tag and the last two parts tell whether the block has ended, however long it is.
    const seen = open.length > 2 ? [open[0]!.slice(0, LONGEST_TAG), ...open.slice(-2)] : open;
    if (!lacksAnswer(seen.join('\n'))) open = undefined;
  }
  return answers.map((lines) => lines.join('\n'));
}

export function guessSeparator(text: string): Separator {
  if (jsonAnswers(text)) return 'json';
  const labelled = labelledAnswers(text);
  // A bare number may open a list within the first answer, which a line of dashes then ends.
  const isList = !labelOf(text.trim())?.word && labelled?.some((one) => PATTERNS.rule.test(one));
  if (labelled && !isList) return 'label';
  return (['rule', 'blank'] as const).find((name) => PATTERNS[name].test(text.trim())) ?? 'line';
}

export function splitAnswers(text: string, separator: Separator): string[] {
  const filled = (parts: string[] = []): string[] => parts.filter((part) => part.trim() !== '');
  if (separator === 'json') return filled(jsonAnswers(text));
  if (separator === 'label') return filled(labelledAnswers(text));
  const parts = filled(text.split(PATTERNS[separator]).map((part) => part.trim()));
  return withoutLabels(joinReasoning(parts));
}
