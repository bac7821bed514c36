import { isInPercent } from '../../episodes/shares';
import { rangeOf } from './canonical';
import { constantOf } from './constants';
import { columnOf, fieldOf, isCondition } from './names';
import type { Tree } from './tree';

/** A share is shown in percent. A whole number, such as a count, takes whole thresholds. */
export type Quantity = 'share' | 'whole' | 'number';

function isShare(tree: Tree, columns: readonly string[]): boolean {
  switch (tree.kind) {
    case 'number':
      return tree.percent;
    case 'name':
      return (
        fieldOf(tree.name)?.kind === 'score' ||
        isInPercent(columnOf(tree.name, columns) ?? '', columns)
      );
    case 'negate':
    case 'abs':
      return isShare(tree.operand, columns);
    case 'window':
      if (['count', 'sum', 'zscore'].includes(tree.name)) return false;
      // The mean of a condition is the share of the episodes that meet it.
      return isShare(tree.operand, columns) || (tree.name === 'avg' && isCondition(tree.operand));
    case 'arithmetic': {
      const { operator, left, right } = tree;
      const varying = [left, right].filter((side) => constantOf(side) === undefined);
      if (!varying.every((side) => isShare(side, columns))) return false;
      if (operator === '+' || operator === '-') return true;
      // A ratio has no unit, and whoever writes `ci * 100` means points, not 4,500%.
      if (operator === '/') return constantOf(right) !== undefined;
      return (constantOf(left) ?? constantOf(right) ?? 1) < 100;
    }
    default:
      return false;
  }
}

/** What an expression measures. `columns` tell Waver's own shares from metrics of their name. */
export function quantityOf(tree: Tree, columns: readonly string[] = []): Quantity {
  if (rangeOf(tree).whole) return 'whole';
  return isShare(tree, columns) ? 'share' : 'number';
}
