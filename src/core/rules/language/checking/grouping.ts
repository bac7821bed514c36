import { nodesOf } from '../names';
import { print } from '../print';
import { replacement, warningAt } from '../parsing/scanner';
import type { Connective, Problem, Tree } from '../tree';

type Logic = Extract<Tree, { kind: 'logic' }>;

const SQL_BINDING: Record<Connective, number> = { OR: 1, XOR: 2, AND: 3 };

/** The links of a chain that no parentheses break, first to last. */
function chainOf(last: Logic): Logic[] {
  const links = [last];
  // A left side in parentheses starts after its parent does.
  for (let link = last; link.left.kind === 'logic' && link.left.from === link.from;) {
    links.push((link = link.left));
  }
  return links.reverse();
}

function groupedAsSql(links: Logic[]): Tree {
  let next = 0;
  const climb = (first: Tree, loosest: number): Tree => {
    let left = first;
    for (let link; (link = links[next]) && SQL_BINDING[link.operator] >= loosest;) {
      next++;
      left = { ...link, left, right: climb(link.right, SQL_BINDING[link.operator] + 1) };
    }
    return left;
  };
  return climb(links[0]!.left, 0);
}

/** A warning for each chain that SQL would not read from left to right. */
export function groupingWarnings(tree: Tree): Problem[] {
  const seen = new Set<Tree>();
  return nodesOf(tree).flatMap((node) => {
    if (node.kind !== 'logic' || seen.has(node)) return [];
    const links = chainOf(node);
    for (const link of links) seen.add(link);
    const bindings = links.map((link) => SQL_BINDING[link.operator]);
    const tighter = links[bindings.findIndex((each, at) => each > (bindings[at - 1] ?? Infinity))];
    if (!tighter) return [];
    return warningAt(
      node,
      `This is read from left to right, but SQL would take the ${tighter.operator} first. Add parentheses to say which you mean.`,
      [node, groupedAsSql(links)].map((reading) => replacement(node, print(reading))),
    );
  });
}
