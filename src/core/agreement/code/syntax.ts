/** What counts as a comment and as layout in each family of languages. */

export interface Syntax {
  /** The source of a pattern that matches a comment. */
  comment: string;
  /** Whether a line's depth means something, as in Python. */
  indents?: boolean;
  /** Whether white space parts the words and a new line starts a command, as in a shell. */
  spaced?: boolean;
  /** Whether both kinds of quotes are the same, and a semicolon may be left out. */
  lenient?: boolean;
  /** Whether a space before a dot counts, as it does between the selectors of CSS. */
  selectors?: boolean;
  ignoresCase?: boolean;
}

const HASH = String.raw`#.*`;
const HASH_AFTER_SPACE = String.raw`(?<!\S)#.*`;
const SLASH_STAR = String.raw`/\*[^]*?(?:\*/|$)`;
// Slashes straight after a colon belong to an address.
const SLASHES = String.raw`(?<!:)//.*|${SLASH_STAR}`;

const PYTHON: Syntax = { comment: HASH, indents: true, lenient: true };
const SCRIPT: Syntax = { comment: SLASHES, lenient: true };
const SQL: Syntax = { comment: `--.*|# .*|${SLASH_STAR}`, ignoresCase: true };
const SHELL: Syntax = { comment: HASH_AFTER_SPACE, spaced: true };

const FAMILIES: [languages: string, Syntax][] = [
  ['python python3 py', PYTHON],
  [
    'javascript js jsx typescript ts tsx go golang kotlin kt swift scala dart groovy json jsonc',
    SCRIPT,
  ],
  ['c cpp c++ h csharp cs c# java rust rs objc zig solidity scss', { comment: SLASHES }],
  ['php hcl terraform tf', { comment: String.raw`#(?!\[).*|${SLASHES}` }],
  ['ruby rb r perl julia elixir toml graphql nginx', { comment: HASH_AFTER_SPACE, lenient: true }],
  ['sql mysql postgresql postgres psql sqlite plsql tsql', SQL],
  ['lua haskell hs elm', { comment: '--.*' }],
  ['matlab octave erlang prolog', { comment: '%.*' }],
  ['lisp clojure scheme elisp asm nasm ini', { comment: String.raw`(?<!\S);.*` }],
  ['vb vba vbnet', { comment: "'.*", ignoresCase: true }],
  ['css', { comment: SLASH_STAR, lenient: true, selectors: true }],
  ['html xml svg vue', { comment: '<!--[^]*?(?:-->|$)' }],
  ['yaml yml', { ...SHELL, indents: true }],
  ['bash sh shell zsh console powershell ps1 cmd dockerfile docker makefile', SHELL],
];

const BY_LANGUAGE = new Map(
  FAMILIES.flatMap(([languages, syntax]) =>
    languages.split(' ').map((language) => [language, syntax] as const),
  ),
);

export function syntaxNamed(language: string): Syntax | undefined {
  return BY_LANGUAGE.get(language);
}

/** Guesses the family of unlabelled code. A shell's rules set the least aside, so they come last. */
export function guessSyntax(code: string): Syntax {
  if (/^(?:select|insert|update|delete|create|alter|with)\s/im.test(code) && !/:$/m.test(code))
    return SQL;
  if (/[;{]$|=>/m.test(code)) return SCRIPT;
  return /^[ \t]{0,40}(?:def|class|import|from|return|print)\b|\w\(/m.test(code) ? PYTHON : SHELL;
}
