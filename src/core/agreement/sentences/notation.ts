import type { Question } from './question';

/** What a statement says in symbols. Each is equal for spellings of one thing. */
export interface Notation {
  formula?: string;
  /** The values of "x = 2 or x = 3", or of "x = 2, y = 3". */
  roots?: string;
  version?: string;
  /** The days between repeats, as in "twice a day". */
  interval?: number;
}

const LONGEST = 400;
const FUNCTION = /^(?:(?:arc)?(?:sin|cos|tan)h?|sec|csc|cot|log|ln|exp|sqrt)$/;
const OPERATOR = /^[-+*/^<>≤≥≠√]$/;
const ARGUMENT = /(?<=\p{L})\(([\w.]+)\)/gu;
const VALUE = String.raw`-?\d+(?:[./]\d+)?`;
const ROOTS = new RegExp(
  String.raw`\b([a-z]) ?= ?${VALUE}(?:(?:,? (?:or|and)|,) (?:\1 ?= ?)?${VALUE})+(?! ?[-+*/=\w]\d?\b)`,
);
const SOLVED = new RegExp(String.raw`\b([xyz]) ?= ?(${VALUE})`, 'g');
const TIMES = ['once', 'twice', 'three times', 'four times', 'five times'];
const DAYS = { hour: 1 / 24, da: 1, week: 7, month: 30, year: 365 };
const FREQUENCY = new RegExp(
  String.raw`\b(?:(${TIMES.join('|')}|\d+ times) (?:an? |per |every |each )?|every (\d+) )(${Object.keys(DAYS).join('|')})(?:i?ly|y?s?)\b`,
);

const isLetter = (token: string): boolean => /^[a-zΘΩπ]$/i.test(token);

/** The stretches of a sentence that hold only symbols, numbers, single letters and functions. */
function symbolRuns(text: string): string[][] {
  const runs: string[][] = [[]];
  for (const token of text.match(/\p{L}{2,}(?:-\p{L}+)*|\p{L}-\p{L}{2,}|\d+(?:\.\d+)?|\S/gu) ??
    []) {
    if (isLetter(token) || FUNCTION.test(token) || OPERATOR.test(token) || /^[\d()=]/.test(token))
      runs.at(-1)!.push(token);
    else runs.push([]);
  }
  return runs;
}

function isFormula(run: string[]): boolean {
  const isApplied = /^[OΘΩ]\(/.test(run.join('')) || run.some((token) => FUNCTION.test(token));
  const hasVariable = run.some((token) => /^[a-zπ]$/.test(token));
  const isWhole = !OPERATOR.test(run.at(-1) ?? '') && !/^[*/^]/.test(run[0] ?? '');
  return (
    run.length > 1 &&
    isWhole &&
    (isApplied || (hasVariable && run.some((token) => OPERATOR.test(token))))
  );
}

/** "3 < x" is "x > 3", "b + a" is "a + b", and "sin(x)" is "sin x". */
function canonical(run: string[]): string {
  const text = run
    .join('')
    .replace(/\*|\($/g, '')
    .replace(ARGUMENT, '$1')
    .replace(ARGUMENT, '$1');
  if (/[<≤]/.test(text) && !/[>≥]/.test(text))
    return text
      .split(/([<≤])/)
      .reverse()
      .join('')
      .replaceAll('<', '>')
      .replaceAll('≤', '≥');
  if (/[(<>≤≥≠]/.test(text)) return text;
  return text
    .split(/\+|(?<![*/^])(?=-)/)
    .sort()
    .join('+');
}

function formulaIn(text: string): string | undefined {
  const spelt = text
    .replace(/(?<=\d ?)m\/s\b/g, '')
    .replaceAll('<=', '≤')
    .replaceAll('>=', '≥')
    .replaceAll('!=', '≠');
  const formulas = symbolRuns(spelt)
    .map((run) => run.slice(run.lastIndexOf('=') + 1))
    .filter(isFormula);
  return formulas.length > 0 ? canonical(formulas.at(-1)!) : undefined;
}

function intervalIn(text: string): number | undefined {
  const [, times = 'once', every = '1', period] = FREQUENCY.exec(text.toLowerCase()) ?? [];
  if (!period) return undefined;
  const count = TIMES.indexOf(times) + 1 || parseInt(times);
  return Number(((DAYS[period as keyof typeof DAYS] * Number(every)) / count).toPrecision(6));
}

export function notationOf(statement: string, { asked }: Question): Notation {
  if (statement.length > LONGEST) return {};
  const version =
    asked.has('version') || /\bversion \d|\bv\d/i.test(statement)
      ? /\d+(?:\.\d+)+/.exec(statement)?.[0].replace(/(?:\.0)+$/, '')
      : undefined;
  const solved = new Map([...statement.matchAll(SOLVED)].map(([, name, value]) => [name, value]));
  return {
    formula: formulaIn(statement),
    roots:
      solved.size > 1
        ? [...solved].sort().join()
        : ROOTS.exec(statement)?.[0].match(new RegExp(VALUE, 'g'))?.sort().join(),
    version,
    interval: intervalIn(statement),
  };
}
