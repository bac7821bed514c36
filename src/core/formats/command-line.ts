/** Writes the choices of an import as the flags and the command that read the same. */
import type { ImportChoices } from './types';

const PLAIN_WORD = /^[\w@%+:,./-]+$/;
const UNPRINTABLE = /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/u;

function escapeBytes(character: string): string {
  const bytes = [...new TextEncoder().encode(character)];
  return bytes.map((byte) => `\\${byte.toString(8).padStart(3, '0')}`).join('');
}

/** Quotes a word for a POSIX shell. A terminal would act on control characters, so they are escaped. */
function shellWord(word: string): string {
  if (PLAIN_WORD.test(word)) return word;
  if (!UNPRINTABLE.test(word)) return `'${word.replaceAll("'", "'\\''")}'`;
  return `$'${word.replace(new RegExp(`${UNPRINTABLE.source}|['\\\\!]`, 'gu'), escapeBytes)}'`;
}

function flagOf(choice: string): string {
  if (choice === 'stepSeconds') return '--step';
  return `--${choice.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

export function flagsFor(choices: ImportChoices): string {
  return Object.entries(choices)
    .flatMap(([choice, value]: [string, string | number | boolean | undefined]) => {
      if (value === undefined || value === false) return [];
      return value === true ? flagOf(choice) : [flagOf(choice), shellWord(String(value))];
    })
    .concat(choices.method === 'meaning' ? '--meaning-model DIR' : [])
    .join(' ');
}

/** Pasted text has no name, so FILE stands for the file that the user would save it in. */
export function commandFor(choices: ImportChoices, file: string = 'FILE'): string {
  const path = shellWord(file.startsWith('-') ? `./${file}` : file);
  return `waver episodes ${path} ${flagsFor(choices)}`.trimEnd();
}
