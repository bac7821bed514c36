/** Answers that are code. It is compared as it is written, and never run. */
import { fencedBlocks, type FencedBlock } from '../fences';
import type { Relation } from '../method';
import { lineDiff, type DiffLine } from './line-diff';
import { asksForCode, bareCodeIn, isBareCode } from './recognise';
import { guessSyntax, syntaxNamed, type Syntax } from './syntax';
import { tokensOf } from './tokens';

export { asksForCode, isBareCode, type DiffLine };

const NOT_CODE = /^(?:text|txt|plain|plaintext|output|markdown|md|json[c5l]?|)$/;
const INLINE_CODE = /`([^`\n]+)`/g;
const EXAMPLES = /\n(?:#|\/\/|--) ?(?:examples?|usage|sample usage|demo|tests?)\b[^]*/i;

/** The code of one answer, in blocks. */
export class Code {
  private readonly cut = new Map<Syntax, string[]>();
  private bare?: Code;

  constructor(readonly blocks: readonly FencedBlock[]) {}

  get text(): string {
    return this.blocks.map(({ text }) => text.trimEnd()).join('\n\n');
  }

  /** The syntax of the longest block that names a known language. */
  get syntax(): Syntax | undefined {
    const longestFirst = this.blocks.toSorted((a, b) => b.text.length - a.text.length);
    return longestFirst.map(({ language }) => syntaxNamed(language)).find(Boolean);
  }

  /** The same code without the calls that a comment such as "Example usage" introduces. */
  get withoutExamples(): Code {
    return (this.bare ??= this.blocks.some(({ text }) => EXAMPLES.test(text))
      ? new Code(this.blocks.map((block) => ({ ...block, text: block.text.replace(EXAMPLES, '') })))
      : this);
  }

  /** Returns each block as one string of tokens. Blocks that name no language are read as `syntax`. */
  readAs(syntax: Syntax): string[] {
    const blocks =
      this.cut.get(syntax) ??
      this.blocks.map(({ language, text }) =>
        tokensOf(text, syntaxNamed(language) ?? syntax).join('\0'),
      );
    this.cut.set(syntax, blocks);
    return blocks;
  }
}

const squeezed = (text: string): string => text.replace(/\s+/g, '');
const unlabelled = (text: string): FencedBlock => ({ language: '', text });

/** Returns the code that an answer gives, without the prose and the sample output around it. */
export function codeIn(answer: string, prompt: string): Code | undefined {
  const blocks = fencedBlocks(answer);
  if (blocks.length === 0) {
    const bare = bareCodeIn(answer, prompt);
    return bare === undefined ? undefined : new Code([unlabelled(bare)]);
  }
  const labelled = blocks.filter(
    ({ language, text }) => !NOT_CODE.test(language) || (language === '' && isBareCode(text)),
  );
  if (labelled.length > 0) return new Code(labelled);
  const others = blocks.filter(
    ({ language, text }) => language === '' && !/^\s*[{[]\s*["{[]/.test(text),
  );
  return others.length > 0 && asksForCode(prompt) ? new Code(others) : undefined;
}

/** Tells whether code only repeats some of the prompt. */
export function isQuotedFrom(prompt: string, code: Code): boolean {
  const given = squeezed(prompt);
  return code.blocks.every(({ text }) => given.includes(squeezed(text)));
}

/** Returns the code that a sentence quotes between backticks, leaving out single names and flags. */
export function inlineCodeIn(answer: string): Code | undefined {
  const spans = [...answer.matchAll(INLINE_CODE)]
    .map(([, text]) => text!)
    .filter((text) => /\S[ (]\S|^\^.|\\[dws]./.test(text));
  return spans.length > 0 ? new Code(spans.map(unlabelled)) : undefined;
}

/** Reads a whole answer as code, for comparing it with an answer that plainly is. */
export function asCode(answer: string): Code {
  if (isBareCode(answer)) return new Code([unlabelled(answer)]);
  return inlineCodeIn(answer) ?? new Code([unlabelled(answer.replace(/^\s*`|`\s*$/g, ''))]);
}

const longestOf = (blocks: string[]): string =>
  blocks.reduce((a, b) => (b.length > a.length ? b : a));

function tokensOfBoth(a: Code, b: Code): [string[], string[]] {
  const guessed = (): Syntax => guessSyntax(`${a.text}\n${b.text}`);
  return [a.readAs(a.syntax ?? b.syntax ?? guessed()), b.readAs(b.syntax ?? a.syntax ?? guessed())];
}

/**
 * Where the main code is shared and further blocks or calls are not, those may be examples or a
 * needed second step, so the pair is not assessed.
 */
export function relateCode(a: Code, b: Code): Relation | undefined {
  const [whole, otherWhole] = tokensOfBoth(a, b);
  if (whole.join('\0') === otherWhole.join('\0')) return 'same';
  const [first, second] = tokensOfBoth(a.withoutExamples, b.withoutExamples);
  const sharesMain = first.includes(longestOf(second)) || second.includes(longestOf(first));
  return sharesMain ? undefined : 'differs';
}

/** Compares code with an answer in words, which may be the same code unmarked, or may quote it. */
export function relateCodeToWords(code: Code, words: string): Relation | undefined {
  const relation = relateCode(asCode(words), code);
  const quotes = squeezed(words).includes(squeezed(code.text));
  return relation === 'differs' && (quotes || words.includes('```')) ? undefined : relation;
}

export function diffCode(a: Code, b: Code): DiffLine[] {
  return lineDiff(a.text, b.text, a.syntax ?? b.syntax ?? guessSyntax(a.text));
}
