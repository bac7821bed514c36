/**
 * Puts tool calls together from a reply. OpenAI numbers the fragments of each call, but Gemini
 * leaves the index out, Ollama and Mistral may give every call index 0 and no id, and LM Studio
 * splits names. So a call ends where a fragment brings a name that cannot belong to it.
 */
import { listIn, mapIn, stringIn } from '../../../core/json';
import type { ToolCall } from '../../../core/agreement/tool-calls';

export interface CallFragment extends ToolCall {
  index?: number;
  id?: string;
}

const LONGEST_ID = 200;

/** Returns the calls of a whole message, or the fragments of calls in one streamed delta. */
export function fragmentsIn(message: Record<string, unknown>): CallFragment[] {
  const listed = listIn(message.tool_calls);
  return (listed.length > 0 ? listed : [{ function: message.function_call }])
    .map(mapIn)
    .map(({ index, id, ...entry }) => {
      const call = mapIn(entry.function ?? entry.custom);
      const data = call.arguments ?? call.input ?? '';
      return {
        index: typeof index === 'number' ? index : undefined,
        // Mistral writes a missing id as "null".
        id: id === 'null' ? undefined : stringIn(id).slice(-LONGEST_ID) || undefined,
        name: stringIn(call.name),
        arguments: typeof data === 'string' ? data : JSON.stringify(data),
      };
    })
    .filter((fragment) => fragment.name || fragment.arguments);
}

/** A call that may still grow. It follows the nesting of its arguments to know when they end. */
class OpenCall {
  readonly call: ToolCall = { name: '', arguments: '' };
  isWhole = false;
  private depth = 0;
  private isInString = false;
  private isEscaped = false;

  constructor(readonly id: string | undefined) {}

  add({ name, arguments: more }: ToolCall): void {
    // Some gateways repeat the name in every fragment.
    if (name !== this.call.name) this.call.name += name;
    this.call.arguments += more;
    for (const character of more) {
      if (this.isEscaped) this.isEscaped = false;
      else if (character === '"') this.isInString = !this.isInString;
      else if (this.isInString) this.isEscaped = character === '\\';
      else if (character === '{') this.depth++;
      else if (character === '}') this.isWhole ||= --this.depth === 0;
    }
  }
}

export class CallCollector {
  private readonly opened: OpenCall[] = [];
  private readonly byIndex = new Map<number | undefined, OpenCall>();
  private readonly byIndexAndId = new Map<string, OpenCall>();

  /** `toolNames` are those of the request. They tell a second name from the rest of the first. */
  constructor(private readonly toolNames: readonly string[]) {}

  get count(): number {
    return this.opened.length;
  }

  get calls(): ToolCall[] {
    return this.opened.map(({ call }) => ({ ...call }));
  }

  /** Adds a fragment of a stream, or a whole call. Returns the characters that it added. */
  add(fragment: CallFragment, isStreamed: boolean): number {
    const { index, id } = fragment;
    let open = isStreamed ? this.continuedBy(fragment) : undefined;
    if (!open) {
      open = new OpenCall(id);
      this.opened.push(open);
      if (id) this.byIndexAndId.set(`${index} ${id}`, open);
    }
    this.byIndex.set(index, open).set(undefined, open);
    const { call } = open;
    // A server may close a stream by sending the whole call once more.
    if (open.isWhole && fragment.name && fragment.arguments === call.arguments) return 0;
    const before = call.name.length + call.arguments.length;
    open.add(fragment);
    return call.name.length + call.arguments.length - before;
  }

  private continuedBy({ index, id, name, arguments: more }: CallFragment): OpenCall | undefined {
    const open = this.byIndexAndId.get(`${index} ${id}`) ?? this.byIndex.get(index);
    if (!open || !name || !open.call.name) return open;
    if (id && open.id && id !== open.id) return undefined;
    const { call } = open;
    if (name !== call.name) {
      const areTwoTools = this.toolNames.includes(name) && this.toolNames.includes(call.name);
      return call.arguments || areTwoTools ? undefined : open;
    }
    const isRepeat = id !== undefined && (more === '' || more === call.arguments);
    return open.isWhole && !isRepeat ? undefined : open;
  }
}
