/** Finds the labels that number pasted answers, such as "Answer 1:", "**Run 2**" or "3.". */

const LABEL =
  /^[ \t>#*_-]{0,12}[[(]?(?:(\p{L}{1,20}) ?#?)?(\d{1,3}|(?<= )[A-Z])(?: ?(?:\/|of) ?\d{1,3})?(?: \([^()\n]{1,40}\))?[*_]{0,2}(?:[.)\]][*_]{0,2}(?=\s)|[)\]]?[:：](?!\d\d(?:\D|$))|(?<=\D\d{1,3}) ?[:：]| [-–—](?=\s)|[ \t=-]{0,12}$)(?:[*_]{1,2}(?=\s|$))?/u;

const NAMES_AN_ANSWER =
  /^(a|r|ans|answer|response|reply|sample|run|output|attempt|try|trial|completion|generation|result|model|assistant)$/i;
// These words number something within an answer, or are the answer.
const NAMES_A_PART = /^(option|choice|step)$/i;

export interface Label {
  /** The word before the number, in lower case. It is empty for a bare number. */
  word: string;
  number: number;
  length: number;
}

export function labelOf(text: string): Label | undefined {
  const line = /^.*/.exec(text)![0];
  const match = LABEL.exec(line);
  if (!match) return undefined;
  const [{ length }, word = '', counter = ''] = match;
  const isLetter = /\D/.test(counter);
  const isKnown = NAMES_AN_ANSWER.test(word);
  // "Answer B" picks a choice, and a number that stands alone on its line is an answer.
  if (isLetter && (!isKnown || /^ans/i.test(word))) return undefined;
  if (NAMES_A_PART.test(word) || (!isKnown && !line.slice(length).trim() && !/[:：]/.test(line)))
    return undefined;
  const number = isLetter ? parseInt(counter, 36) - 9 : Number(counter);
  return { word: word.toLowerCase(), number, length };
}

/**
 * Tells whether labels number the answers. Under a word such as "Answer" the numbers need only
 * rise. Any other must count from 1, since "Apollo 11:" and "Apollo 12:" are part of what is said.
 */
export function areNumbering(labels: readonly Label[]): boolean {
  const isKnown = NAMES_AN_ANSWER.test(labels[0]?.word ?? '');
  return (
    labels.length >= 2 &&
    labels.every(
      ({ word, number }, index) =>
        word === labels[0]!.word &&
        (isKnown ? number > (labels[index - 1]?.number ?? -1) : number === index + 1),
    )
  );
}
