import { isContainer, isJsonMap, type JsonObject } from '../../json';
import { parseLoosely } from '../text/loose-json';
import { NodeNames } from '../table/node-names';
import { ReadAgain, type LateFacts } from '../pass';

const WRAPPER_KEYS = ['content', 'result'];
const NESTED_FLEET_KEYS = [...WRAPPER_KEYS, 'nodes', 'snapshot'];

function isOutlineOfNode(node: unknown): node is JsonObject {
  if (!isJsonMap(node) || NESTED_FLEET_KEYS.some((key) => isContainer(node[key]))) return false;
  return Array.isArray(node.episodes) && node.episodes.length === 0;
}

/**
 * Names the nodes of `{nodes: [{episodes: [...]}]}` while their episodes are read by the item. It
 * sees the outline, which is the document with those lists left empty.
 */
export class StreamedFleet {
  private readonly nodeNames = new NodeNames();
  private readonly seen = new Set<string>();
  private readonly names: string[] = [];
  private readonly lengths: number[] = [];
  /** After a list that did not fit, the rest is read whole, which keeps the nodes in order. */
  private hasStopped = false;

  constructor(private readonly lateFacts: LateFacts) {}

  get hasStarted(): boolean {
    return this.names.length > 0;
  }

  /** Names the series whose list follows `before`, if that list belongs to the fleet's next node. */
  openNode(before: string): string | undefined {
    const { fleet } = this.lateFacts;
    if (fleet === 'whole' || this.hasStopped) return undefined;
    this.hasStopped = true;
    const outline = parseLoosely(`${before}[]}]}`);
    if (!isJsonMap(outline) || Object.keys(outline).at(-1) !== 'nodes') return undefined;
    const { nodes } = outline;
    const index = this.names.length;
    if (!Array.isArray(nodes) || nodes.length !== index + 1) return undefined;
    const node: unknown = nodes[index];
    if (!isOutlineOfNode(node)) return undefined;
    const name = fleet?.[index] ?? this.nodeNames.of(node, index, this.seen);
    this.names.push(name);
    this.hasStopped = false;
    return name;
  }

  closeNode(length: number): void {
    this.lengths.push(length);
  }

  /** Returns the nodes that gave episodes. The import starts over if later keys changed a name. */
  settle(outline: JsonObject): JsonObject[] {
    const { lateFacts, names } = this;
    const all: unknown[] = Array.isArray(outline.nodes) ? outline.nodes : [];
    const nodes = all.slice(0, names.length).filter(isOutlineOfNode);
    const isFleet =
      nodes.length === names.length &&
      ![...WRAPPER_KEYS, 'episodes'].some((key) => isContainer(outline[key]));
    const [nodeNames, seen] = [new NodeNames(), new Set<string>()];
    const trueNames = nodes.map((node, index) => nodeNames.of(node, index, seen));
    if (!isFleet || trueNames.some((name, index) => name !== names[index])) {
      lateFacts.fleet = isFleet && !lateFacts.fleet ? trueNames : 'whole';
      throw new ReadAgain();
    }
    return nodes.filter((_, index) => this.lengths[index]);
  }
}
