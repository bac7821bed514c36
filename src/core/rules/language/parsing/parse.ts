import { formatCount } from '../../../text';
import { functionNamed, type FunctionEntry } from '../catalogue';
import { shiftDigits } from '../decimal';
import { habitAt } from './habits';
import { BARE_NAME, BARE_SERIES, KEYWORD, ParseFailure, replacement, Scanner } from './scanner';
import type { Token } from './scanner';
import { isSeasonal } from '../seasons';
import { parseSpan, sizeOf } from '../span';
import { leftOver, unclosed, unexpected, unknownFunction } from './syntax-errors';
import type { Arithmetic, ComparisonOperator, Connective, Problem, RuleSpan, Tree } from '../tree';
import { refuseWordedComparison } from './worded-comparisons';

const LONGEST = 4000;
const DEEPEST = 64;

const CONNECTIVE = /(?:and|or|xor)(?![\p{L}\p{N}_.])/iuy;
const NOT = /not(?![\p{L}\p{N}_.])/iuy;
const COMPARISON = /<>|[<>=!]=|[<>=]/y;
const NUMBER = /(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?/iy;
const QUOTE = /["']/y;
const SERIES_ALONE = new RegExp(String.raw`${BARE_SERIES.source}\s*\)`, 'uy');
const SYNONYMS: Record<string, ComparisonOperator> = { '==': '=', '<>': '!=' };

/** A node's place leaves out its own parentheses, and takes in those of its parts. */
class Parser extends Scanner {
  private depth = 0;

  logic(): Tree {
    const from = this.start;
    let left = this.negation();
    for (let token; (token = this.take(CONNECTIVE));) {
      const operator = token.text.toUpperCase() as Connective;
      left = { kind: 'logic', operator, left, right: this.negation(), from, to: this.end };
    }
    return left;
  }

  private nested(opening: Token, read: () => Tree): Tree {
    if (++this.depth > DEEPEST) {
      throw new ParseFailure(opening, `This is nested more than ${DEEPEST} deep. Simplify it.`);
    }
    const tree = read();
    this.depth--;
    return tree;
  }

  private negation(): Tree {
    const token = this.take(NOT);
    if (!token) return this.comparison();
    const operand = this.nested(token, () => this.negation());
    return { kind: 'not', operand, from: token.from, to: this.end };
  }

  private comparison(): Tree {
    const from = this.start;
    const left = this.sum();
    refuseWordedComparison(this, from, () => this.sum());
    const token = this.take(COMPARISON);
    if (!token) return left;
    const middle = this.start;
    const right = this.sum();
    const second = this.peek(COMPARISON);
    if (second) {
      const insert = ` AND ${this.text.slice(middle, this.end)} `;
      throw new ParseFailure(second, 'Compare two things at a time, and join the parts with AND.', [
        replacement({ from: this.end, to: second.from }, insert, 'Split it with AND'),
      ]);
    }
    const operator = SYNONYMS[token.text] ?? (token.text as ComparisonOperator);
    return { kind: 'comparison', operator, left, right, from, to: this.end };
  }

  private sum(): Tree {
    return this.chain(/[+-]/y, () => this.chain(/[*/]/y, () => this.signed()));
  }

  private chain(operators: RegExp, read: () => Tree): Tree {
    const from = this.start;
    let left = read();
    for (let token; (token = this.take(operators));) {
      const operator = token.text as Arithmetic;
      left = { kind: 'arithmetic', operator, left, right: read(), from, to: this.end };
    }
    return left;
  }

  private signed(): Tree {
    const sign = this.take(/[+-]/y);
    if (!sign) return this.primary();
    const operand = this.nested(sign, () => this.signed());
    return sign.text === '+' ? operand : { kind: 'negate', operand, from: sign.from, to: this.end };
  }

  private primary(): Tree {
    const opening = this.take(/\(/y);
    if (opening) {
      const inner = this.nested(opening, () => this.logic());
      this.close(opening);
      return inner;
    }
    const digits = this.take(NUMBER);
    if (digits) return this.number(digits);
    const quoted = this.takeQuoted(/`/y);
    const name = quoted ?? (this.peek(KEYWORD) ? undefined : this.take(BARE_NAME));
    if (!name) throw unexpected(this, 'a name, a number or "("');
    const call = this.take(/\(/y);
    if (!call) return { kind: 'name', name: name.text, from: name.from, to: name.to };
    const entry = quoted || this.peek(QUOTE) ? undefined : functionNamed(name.text);
    // Rules older than `ago` and `usual` may read a metric of that name in another series.
    const isMetric = !entry || (isSeasonal(entry.name) && this.peek(SERIES_ALONE));
    return isMetric ? this.ofSeries(name, call) : this.call(entry, name, call);
  }

  private close(opening: Token): void {
    if (!this.take(/\)/y)) throw unclosed(this, opening);
  }

  private number(digits: Token): Tree {
    const percent = this.take(/%/y) !== undefined;
    const value = Number(percent ? shiftDigits(digits.text, -2) : digits.text);
    if (!Number.isFinite(value)) throw new ParseFailure(digits, 'This number is too large.');
    return { kind: 'number', value, percent, from: digits.from, to: this.end };
  }

  private ofSeries(name: Token, opening: Token): Tree {
    if (this.peek(/[^"'()]*[,(<>=]/y)) throw unknownFunction(name);
    const series = this.takeQuoted(QUOTE) ?? this.take(BARE_SERIES);
    if (!series) throw unexpected(this, 'the name of a series');
    if (!this.peek(/\)|$/y)) throw unexpected(this, '")" (quote a series name that has spaces)');
    this.close(opening);
    // An accented letter has two spellings in Unicode, and series are looked up by the composed one.
    return {
      kind: 'name',
      name: name.text,
      series: series.text.normalize(),
      from: name.from,
      to: this.end,
    };
  }

  private call({ name, example }: FunctionEntry, { from }: Token, opening: Token): Tree {
    const operand = this.nested(opening, () => this.logic());
    if (name === 'abs') {
      this.close(opening);
      return { kind: 'abs', operand, from, to: this.end };
    }
    if (this.peek(/\)/y)) {
      const [what, insert, label] = isSeasonal(name)
        ? ['to know how far to look back', ', 1d', 'Use one day']
        : ['a window', ', 10', 'Use the last 10 episodes'];
      const message = `${name} needs ${what}, as in ${example}.`;
      throw new ParseFailure({ from, to: this.start + 1 }, message, [
        replacement({ from: this.end, to: this.end }, insert, label),
      ]);
    }
    if (!this.take(/,/y)) throw unexpected(this, 'a comma and a window');
    const window = this.window();
    this.close(opening);
    return { kind: 'window', name, operand, window, from, to: this.end };
  }

  private window(): RuleSpan {
    const token = this.take(/"[^"]*"|'[^']*'|[^\s(),]+(?: [a-z]+(?=\s*\)))?/y) ?? this.next();
    const span = parseSpan(token.text.replace(/^(["'])(.*)\1$/, '$2'));
    if (span && sizeOf(span) > 0) return span;
    throw new ParseFailure(
      token,
      'A window is a whole number of episodes or a time, above zero: 10, 90s, 15m, 2h or 1d.',
    );
  }
}

export function parse(text: string): { ok: true; tree: Tree } | { ok: false; problem: Problem } {
  try {
    if (text.length > LONGEST) {
      const message = `An expression may have ${formatCount(LONGEST)} characters, and this has ${formatCount(text.length)}. Split it into several rules.`;
      throw new ParseFailure({ from: LONGEST, to: text.length }, message);
    }
    if (!text.trim()) {
      throw new ParseFailure({ from: 0, to: text.length }, 'Write a condition, such as ci > 45%.');
    }
    const parser = new Parser(text);
    const tree = parser.logic();
    if (parser.next().text) throw leftOver(parser);
    return { ok: true, tree };
  } catch (error) {
    if (!(error instanceof ParseFailure)) throw error;
    const habit = text.length <= LONGEST ? habitAt(text, error.problem.from) : undefined;
    return { ok: false, problem: habit ?? error.problem };
  }
}
