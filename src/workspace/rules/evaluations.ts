import { keepRecent } from '../../core/keep-recent';
import type { Frame } from '../../core/rules/engine/replay';
import { evaluateNumber } from '../../core/rules/language/evaluation/evaluate';
import { usesOf } from '../../core/rules/language/names';
import { print } from '../../core/rules/language/print';
import type { Tree } from '../../core/rules/language/tree';
import { isSameList, Memo } from '../memo';

const MOST_VALUES_KEPT = 16_000_000;
const MOST_COLUMNS_KEPT = 32;

interface Kept {
  /** The episodes of the other series that the expression names. */
  others: unknown[];
  values: Float64Array;
}

/**
 * The latest few expressions that were evaluated over the series being replayed. Dragging a
 * threshold replays a rule many times a second, and its windows and bounded lines are the same each time.
 */
export class Evaluations {
  readonly #memo = new Memo<Map<string, Kept>>();

  /** The values must not be written to. */
  of(tree: Tree, frame: Frame): Float64Array {
    const kept = this.#memo.of(this, [frame.episodes], () => new Map());
    const key = print(tree);
    const others = usesOf(tree).series.map((name) => frame.others?.get(name)?.episodes);
    const found = kept.get(key);
    const values =
      found && isSameList(found.others, others)
        ? found.values
        : evaluateNumber(tree, this.lendTo(frame, tree));
    const room = Math.min(MOST_COLUMNS_KEPT, Math.ceil(MOST_VALUES_KEPT / values.length));
    keepRecent(kept, key, { others, values }, room);
    return values;
  }

  /** Makes a frame whose expressions are looked up here, all but `own`. */
  lendTo(frame: Frame, own?: Tree): Frame {
    return { ...frame, recall: (tree) => (tree === own ? undefined : this.of(tree, frame)) };
  }
}
