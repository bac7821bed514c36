/** Whether an answer's code holds the expected code. Comments and layout do not count. */
import { literally } from '../../text';
import { asCode, codeIn, type Code } from '../code';
import { guessSyntax } from '../code/syntax';
import type { ExpectedCheck } from '../correct';
import { miss, quote } from './text';

// The tokens that stand for the start of a line.
const LINE_STARTS = /\0\n\d*(?=\0)/g;

function holds(code: Code, text: string, prompt: string): boolean {
  const wanted = (text.includes('```') ? codeIn(text, prompt) : undefined) ?? asCode(text);
  const syntax = code.syntax ?? wanted.syntax ?? guessSyntax(code.text);
  const blocks = code.readAs(syntax).map((block) => `\0${block}\0`);
  // An indent changes what a whole program does, but a fragment may stand at any depth.
  const isFragment = !wanted.text.includes('\n') || !/^\S[^\n]*:\s*\n/.test(wanted.text);
  const flat = (tokens: string): string => (isFragment ? tokens.replace(LINE_STARTS, '') : tokens);
  const isHeld = wanted
    .readAs(syntax)
    .every(
      (part) => part !== '' && blocks.some((block) => flat(block).includes(flat(`\0${part}\0`))),
    );
  if (isHeld) return true;
  const inString = new RegExp(String.raw`(?<!\w)${literally(text)}(?!\w)`);
  return blocks.some((block) =>
    block.split('\0').some((token) => /^["'`]/.test(token) && inString.test(token)),
  );
}

export function checkCode(code: Code, texts: readonly string[], prompt: string): ExpectedCheck {
  return texts.some((text) => holds(code, text, prompt))
    ? { right: true }
    : miss(`The code does not contain ${quote(texts.join(' or '))}`);
}
