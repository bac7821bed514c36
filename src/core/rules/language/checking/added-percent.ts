import { shorten } from '../../../text';
import { constantOf } from '../constants';
import { printNumber, tidy } from '../decimal';
import { fieldOf, nodesOf } from '../names';
import { print } from '../print';
import { quantityOf } from '../quantity';
import { replacement, warningAt } from '../parsing/scanner';
import type { Problem, Tree } from '../tree';

// A check sees names and no values, so a metric counts as an amount only if its name says so.
const AMOUNT =
  /\b(?:latency|duration|delay|time|ttft|ms|secs?|seconds|tokens|bytes|size|length|count|total|requests|[rq]ps|throughput|traffic|cost|price|usd|temperature)\b/;
const SHARE = /\b(?:rate|ratio|share|fraction|percent|percentage|pct|score|usage|utili[sz]ation)\b/;

function isAmount(tree: Tree): boolean {
  if (constantOf(tree) !== undefined) return false;
  if (tree.kind === 'name') {
    const words = tree.name.replace(/(?<=[a-z])(?=[A-Z])|[_\d]/g, ' ').toLowerCase();
    return !fieldOf(tree.name) && AMOUNT.test(words) && !SHARE.test(words);
  }
  if (tree.kind === 'arithmetic')
    return (
      tree.operator !== '/' &&
      [tree.left, tree.right].some(isAmount) &&
      [tree.left, tree.right].every((side) => isAmount(side) || constantOf(side) !== undefined)
    );
  if (tree.kind === 'window' && tree.name === 'zscore') return false;
  if (tree.kind === 'window' && quantityOf(tree) === 'whole') return true;
  return 'operand' in tree && tree.kind !== 'not' && isAmount(tree.operand);
}

/** A warning for each `latency + 50%`, which adds 0.5 where a calculator would add half. */
export function addedPercentWarnings(tree: Tree): Problem[] {
  return nodesOf(tree).flatMap((node) => {
    if (node.kind !== 'arithmetic' || !'+-'.includes(node.operator)) return [];
    const adds = node.operator === '+';
    const [base, share] =
      adds && node.left.kind === 'number' ? [node.right, node.left] : [node.left, node.right];
    if (share.kind !== 'number' || !share.percent || !isAmount(base)) return [];
    const factor = {
      ...share,
      percent: false,
      value: tidy(1 + (adds ? share.value : -share.value)),
    };
    const meant = print({ ...node, operator: '*', left: base, right: factor });
    return warningAt(
      node,
      `This ${adds ? 'adds' : 'takes away'} ${printNumber(share.value, false)}, not ${print(share)} of ${shorten(print(base), 60)}. For that, multiply by ${print(factor)}.`,
      [replacement(node, meant, `Use * ${print(factor)}`)],
    );
  });
}
