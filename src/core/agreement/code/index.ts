/** Answers that are code. It is compared as it is written, and never run. */
import { fencedBlocks, type FencedBlock } from '../fences';
import type { Relation } from '../method';
import { lineDiff, type DiffLine } from './line-diff';
import { guessSyntax, syntaxNamed, type Syntax } from './syntax';
import { tokensOf } from './tokens';

export type { DiffLine };

const CODE_WORDS =
  /\b(?:code|function|method|class|script|program|query|sql|regex|regular expression|command|one-liner|snippet|implement|refactor|loop|python|javascript|typescript|bash|shell|git)\b/i;
const NOT_CODE = /^(?:text|txt|plain|plaintext|output|markdown|md|json[c5l]?|)$/;
const CODE_LINE =
  /\{$|[=(].*;$|^(?:def|class|function|func|fn) \w+ ?[(:{]|^(?:const|let|var) \w+ =|^from \S+ import |^(?:SELECT|INSERT|UPDATE|DELETE|CREATE) [^]*\b(?:FROM|INTO|SET|TABLE)\b|^#(?:!|include)/;
const INLINE_CODE = /`([^`\n]+)`/g;
const LONGEST_LINE_READ = 300;

export function asksForCode(prompt: string): boolean {
  return CODE_WORDS.test(prompt);
}

/** Code without a fence opens with a line of code, and holds no sentence outside its comments. */
function isBareCode(text: string): boolean {
  const lines = text
    .split('\n')
    .map((line) => line.trim().slice(0, LONGEST_LINE_READ))
    .filter((line) => line && !/^(?:# |\/\/|--|\/?\*|"""|'{3})/.test(line));
  const [first = ''] = lines;
  return (
    (CODE_LINE.test(first) || (first.startsWith('import ') && lines.length > 1)) &&
    !/^[{[]|^\p{Lu}\p{Ll}* \p{Ll}+ /u.test(first) &&
    !lines.some((line) => /^\p{Lu}\p{Ll}+ [^=;]*[.!?]$/u.test(line))
  );
}

/** The code of one answer, in blocks. */
export class Code {
  private readonly cut = new Map<Syntax, string[]>();

  constructor(readonly blocks: readonly FencedBlock[]) {}

  get text(): string {
    return this.blocks.map(({ text }) => text.trimEnd()).join('\n\n');
  }

  /** The syntax of the longest block that names a known language. */
  get syntax(): Syntax | undefined {
    const longestFirst = this.blocks.toSorted((a, b) => b.text.length - a.text.length);
    return longestFirst.map(({ language }) => syntaxNamed(language)).find(Boolean);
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

const unlabelled = (text: string): FencedBlock => ({ language: '', text });

/** Returns the code that an answer gives, without the prose and the sample output around it. */
export function codeIn(answer: string, prompt: string): Code | undefined {
  const blocks = fencedBlocks(answer);
  if (blocks.length === 0) return isBareCode(answer) ? new Code([unlabelled(answer)]) : undefined;
  const labelled = blocks.filter(
    ({ language, text }) => !NOT_CODE.test(language) || (language === '' && isBareCode(text)),
  );
  if (labelled.length > 0) return new Code(labelled);
  const others = blocks.filter(
    ({ language, text }) => language === '' && !/^\s*[{[]\s*["{[]/.test(text),
  );
  return others.length > 0 && asksForCode(prompt) ? new Code(others) : undefined;
}

/** Returns the code that a sentence quotes between backticks, leaving out single names and flags. */
export function inlineCodeIn(answer: string): Code | undefined {
  const spans = [...answer.matchAll(INLINE_CODE)]
    .map(([, text]) => text!)
    .filter((text) => /\S[ (]\S/.test(text));
  return spans.length > 0 ? new Code(spans.map(unlabelled)) : undefined;
}

/** Reads a whole answer as code, for comparing it with an answer that plainly is. */
export function asCode(answer: string): Code {
  return inlineCodeIn(answer) ?? new Code([unlabelled(answer.replace(/^\s*`|`\s*$/g, ''))]);
}

const longestOf = (blocks: string[]): string =>
  blocks.reduce((a, b) => (b.length > a.length ? b : a));

/**
 * Where the main code is shared and further blocks are not, those may be examples or a needed
 * second step, so the pair is not assessed.
 */
export function relateCode(a: Code, b: Code): Relation | undefined {
  const guessed = (): Syntax => guessSyntax(`${a.text}\n${b.text}`);
  const first = a.readAs(a.syntax ?? b.syntax ?? guessed());
  const second = b.readAs(b.syntax ?? a.syntax ?? guessed());
  if (first.join('\0') === second.join('\0')) return 'same';
  const sharesMain = first.includes(longestOf(second)) || second.includes(longestOf(first));
  return sharesMain ? undefined : 'differs';
}

export function diffCode(a: Code, b: Code): DiffLine[] {
  return lineDiff(a.text, b.text, a.syntax ?? b.syntax ?? guessSyntax(a.text));
}
