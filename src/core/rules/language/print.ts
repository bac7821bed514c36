import { functionNamed } from './catalogue';
import { printNumber } from './decimal';
import { BARE_NAME, BARE_SERIES, KEYWORD } from './parsing/scanner';
import { isSeasonal } from './seasons';
import { printSpan } from './span';
import type { Tree } from './tree';

function isAll(pattern: RegExp, text: string): boolean {
  pattern.lastIndex = 0;
  return pattern.exec(text)?.[0] === text;
}

function quoted(text: string, quote: string): string {
  return quote + text.replaceAll('\\', '\\\\').replaceAll(quote, `\\${quote}`) + quote;
}

export function printName(name: string): string {
  return isAll(BARE_NAME, name) && !isAll(KEYWORD, name) ? name : quoted(name, '`');
}

export function printSeries(series: string): string {
  return isAll(BARE_SERIES, series) ? series : quoted(series, '"');
}

/** How tightly a node holds its parts together. */
function bindingOf(tree: Tree): number {
  if (tree.kind === 'arithmetic') return tree.operator === '+' || tree.operator === '-' ? 4 : 5;
  const loose: Partial<Record<Tree['kind'], number>> = { logic: 1, not: 2, comparison: 3 };
  return loose[tree.kind] ?? 6;
}

/** Whether a side of a two-sided node needs parentheses. Mixed connectives always get them. */
export function isGrouped(tree: Extract<Tree, { left: Tree }>, side: 'left' | 'right'): boolean {
  const part = tree[side];
  if (bindingOf(part) !== bindingOf(tree)) return bindingOf(part) < bindingOf(tree);
  if (side === 'right' || tree.kind === 'comparison') return true;
  return part.kind === 'logic' && part.operator !== tree.operator;
}

function wrap(text: string, grouped: boolean): string {
  return grouped ? `(${text})` : text;
}

/** Text that parses to the same tree. */
export function print(tree: Tree): string {
  switch (tree.kind) {
    case 'number':
      return printNumber(tree.value, tree.percent);
    case 'name': {
      if (tree.series === undefined) return printName(tree.name);
      const entry = functionNamed(tree.name);
      const name = entry && !isSeasonal(entry.name) ? quoted(tree.name, '`') : printName(tree.name);
      return `${name}(${printSeries(tree.series)})`;
    }
    case 'negate':
    case 'not': {
      const operand = wrap(print(tree.operand), bindingOf(tree.operand) < bindingOf(tree));
      return (tree.kind === 'not' ? 'NOT ' : '-') + operand;
    }
    case 'abs':
      return `abs(${print(tree.operand)})`;
    case 'window':
      return `${tree.name}(${print(tree.operand)}, ${printSpan(tree.window)})`;
    default: {
      const left = wrap(print(tree.left), isGrouped(tree, 'left'));
      return `${left} ${tree.operator} ${wrap(print(tree.right), isGrouped(tree, 'right'))}`;
    }
  }
}
