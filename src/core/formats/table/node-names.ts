import type { JsonObject } from '../../json';
import { SERIES_HEADINGS } from './headings';
import { checkLimit } from '../limits';
import { seriesNameInCell } from './table';

export function nameIn(value: JsonObject): string | undefined {
  const keys = SERIES_HEADINGS.toSpliced(-1, 0, 'name');
  return keys.map((key) => seriesNameInCell(value[key], key === 'node_id')).find(Boolean);
}

/** Nodes may share a label, and rounds may reorder them, so the id tells them apart. */
export class NodeNames {
  private readonly names = new Map<string, string>();

  /** Names a node's series. `seen` holds the nodes of this round so far, and starts empty. */
  of(node: JsonObject, index: number, seen: Set<string>): string {
    const label = nameIn(node)?.normalize() ?? `node ${index}`;
    const id = seriesNameInCell(node.node_id, true)?.normalize();
    const known = `${id ?? label}\n${label}`;
    const key = seen.has(known) ? `${known}\n${index}` : known;
    seen.add(known);
    if (!this.names.has(key)) {
      const taken = [...this.names.values()];
      const name = [label, `${label} (${id ?? index})`].find((one) => !taken.includes(one));
      checkLimit('series', taken.length + 1);
      this.names.set(key, name ?? `${label} (${id}, ${index})`);
    }
    return this.names.get(key)!;
  }
}
