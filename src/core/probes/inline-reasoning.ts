import type { SampleText } from './sample';

const TAGS = [
  ['<think>', '</think>'],
  ['[THINK]', '[/THINK]'],
  ['<thinking>', '</thinking>'],
  ['<thought>', '</thought>'],
] as const;
// Some chat templates put the opening tag in the prompt, so that only the closing one arrives.
const TEMPLATE_TAGS = TAGS.slice(0, 2);

function isOpenedByTemplate(text: string, [opening, closing]: (typeof TAGS)[number]): boolean {
  const isQuoted = ['`', '"', "'"].some((quote) => text.includes(quote + closing));
  return text.includes(closing) && !text.includes(opening) && !isQuoted;
}

/** Moves a leading `<think>` or `[THINK]` block out of the answer. One further in stays. */
export function splitInlineReasoning(sample: SampleText): SampleText {
  const { text, reasoning } = sample;
  const start = text.trimStart();
  const opened = TAGS.find(([opening]) => start.startsWith(opening));
  const tags = opened ?? TEMPLATE_TAGS.find((pair) => !reasoning && isOpenedByTemplate(text, pair));
  if (!tags) return sample;
  const end = start.indexOf(tags[1]);
  return {
    ...sample,
    text: end < 0 ? '' : start.slice(end + tags[1].length).trimStart(),
    reasoning: reasoning + start.slice(opened?.[0].length ?? 0, end < 0 ? undefined : end).trim(),
  };
}
