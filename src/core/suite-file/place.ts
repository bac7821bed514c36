/** Says where in a suite file something is wrong, without repeating a key that was pasted there. */
import { holdsKey } from '../probes/credentials';
import { Refusal } from '../formats/refusal';
import { LINE_END } from '../formats/text/syntax';
import { shorten } from '../text';

export type Path = readonly (string | number)[];

const LONG_WORD = /[\w+/=-]{16,}/g;

/** A message ends up in a CI log, so any long word that could be a key is taken out of it. */
export function withoutKeys(text: string): string {
  return text.replace(LONG_WORD, (word) => (holdsKey(word) || /\d/.test(word) ? '…' : word));
}

export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split(LINE_END).length;
}

function pathInWords(path: Path): string {
  const steps = path.map((step) =>
    typeof step === 'number' ? `[${step}]` : `.${shorten(withoutKeys(step), 30)}`,
  );
  return steps.join('').replace(/^\./, '');
}

/** A problem with the value at `path`. Whoever has the file's text adds the line. */
export class Misfit extends Error {
  constructor(
    readonly path: Path,
    problem: string,
  ) {
    super(problem);
  }
}

export function refusalAt(line: number, path: Path, problem: string): Refusal {
  const place = path.length > 0 ? `Line ${line}, ${pathInWords(path)}` : `Line ${line}`;
  return new Refusal(`${place}: ${withoutKeys(problem)}`);
}
