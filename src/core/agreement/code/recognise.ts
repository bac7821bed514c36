/** Tells code from words where no fence names a language, and whether a prompt asks for code. */

const LANGUAGES =
  /\b(?:sql|regexp?|regular expression|command|one-liner|python|javascript|typescript|bash|shell|git|excel|spreadsheet)\b/i;
const CODE_WORDS =
  /\b(?:code|function|method|class|script|program|query|snippet|implement|refactor|loop)\b/i;

const STATEMENT =
  /\{$|[=(].*;$|^(?:def|class|function|func|fn) \w+ ?[(:{]|^(?:const|let|var) \w+ =|^from \S+ import |^#(?:!|include)/;
// A query may put each clause on a line of its own.
const QUERY =
  /^(?:SELECT|INSERT|UPDATE|DELETE|CREATE|WITH) .*\b(?:FROM|INTO|SET|TABLE|SELECT)\b|^select (?:\*|\w+[(.]|\w+(?:, \w+)* from \w+(?:;|$| where ))/;
const SHELL_LINE =
  /^(?:\$ )?[a-z][\w.-]+ (?![=+*/] )(?:(?:(?!, ).)* )?(?:--?[a-zA-Z]|(?:\||&&|>>) )/;
// Words and mathematics can look like these, so they are code only where a language was named.
const EXPRESSION =
  /^=[A-Z]+\(|^\^|\\[dws]|^[a-z_][\w.]*\(.+\)$|^[a-z_][\w.]* (?:.* )?(?:[<>]=?|[=!]==?) \S/;
const COMMENT = /^(?:# |\/\/|--|\/?\*|"""|'{3})/;
const SENTENCE = /^\p{Lu}\p{Ll}+ [^=;]*[.!?]$/u;
const WORDS_BESIDE_CODE = /^\p{Lu}\p{Ll}*[ ,!'’].*[.:!?]\s*$|^\p{Lu}\p{Ll}+[:!]\s*$|^\s*$/u;
const LONGEST_LINE_READ = 300;
const LONGEST_QUERY_READ = 2000;

export function asksForCode(prompt: string): boolean {
  return CODE_WORDS.test(prompt) || LANGUAGES.test(prompt);
}

/** Code opens with a line of code, and holds no sentence outside its comments. */
export function isBareCode(text: string, prompt: string = ''): boolean {
  const lines = text
    .split('\n')
    .map((line) => line.trim().slice(0, LONGEST_LINE_READ))
    .filter((line) => line && !COMMENT.test(line));
  const [first = ''] = lines;
  const opensAsCode =
    STATEMENT.test(first) ||
    QUERY.test(lines.join(' ').slice(0, LONGEST_QUERY_READ)) ||
    SHELL_LINE.test(first) ||
    (first.startsWith('import ') && lines.length > 1) ||
    (EXPRESSION.test(first) && LANGUAGES.test(prompt));
  return (
    opensAsCode &&
    !/^[{[]|^\p{Lu}\p{Ll}* \p{Ll}+ /u.test(first) &&
    !lines.some((line) => SENTENCE.test(line))
  );
}

/** Returns the code in an answer without fences, less the sentences before and after it. */
export function bareCodeIn(answer: string, prompt: string): string | undefined {
  if (isBareCode(answer, prompt)) return answer;
  if (!asksForCode(prompt)) return undefined;
  const lines = answer.split('\n');
  const isWords = (line: string): boolean =>
    WORDS_BESIDE_CODE.test(line.slice(0, LONGEST_LINE_READ));
  const text = lines
    .slice(
      lines.findIndex((line) => !isWords(line)),
      lines.findLastIndex((line) => !isWords(line)) + 1,
    )
    .join('\n');
  return isBareCode(text) ? text : undefined;
}
