/** Fills a form from a message list or a chat request body that was pasted as its prompt. */
import { isJsonMap, type Json, type JsonMap } from '../../json';
import { plural, shorten } from '../../text';
import type { Checked } from '../endpoint';
import { conversationOf, isPlain, textOf, toolsInWords, type ChatMessage } from '../request';
import { readJson, readPart, WRITTEN_NAMES, type PartName } from './request-parts';
import { numberProblem, NUMBER_LIMITS, type ProbeSettings } from '../settings';
import type { SuitePrompt } from '../suite';

/** The text of each JSON field that could not be read. Nothing may run until it is mended. */
export type Unread = Partial<Record<PartName, string>>;

/** A probe, or a prompt of a suite, as it stands in a form. */
export interface RequestDraft<Settings = SuitePrompt> {
  settings: Settings;
  unread?: Unread;
}

export interface Filling<Settings> {
  filled: RequestDraft<Settings>;
  /** What was taken, what was left out and what the form held before and lost, each in words. */
  taken: string[];
  left: string[];
  cleared: string[];
}

const NUMBER_NAMES = {
  temperature: ['temperature'],
  maxTokens: ['max_completion_tokens', 'max_tokens'],
  seed: ['seed'],
};

const REPLACED = {
  system: 'the system prompt',
  tools: 'the tools',
  toolChoice: 'the tool choice',
  responseFormat: 'the response format',
  seed: 'the seed',
  fields: 'the field rules',
};

const LONGEST_KEY = 40;

/** Returns undefined for JSON that has no messages, such as a person's record with a `role`. */
function bodyIn(text: string): Checked<{ body: JsonMap; isWhole: boolean }> | undefined {
  const json = readJson(text);
  if (!json.ok) return /\b(content|messages)["']?\s*:/.test(text) ? json : undefined;
  const { value } = json;
  if (isJsonMap(value))
    return value.messages ? { ok: true, value: { body: value, isWhole: true } } : undefined;
  const isMessage = (item: Json): boolean => isJsonMap(item) && 'role' in item && 'content' in item;
  if (!Array.isArray(value) || !value.some(isMessage)) return undefined;
  return { ok: true, value: { body: { messages: value }, isWhole: false } };
}

/** The settings that a paste gives. Whatever it takes is removed from `rest`. */
class Taking {
  readonly settings: Partial<ProbeSettings> = {};
  readonly unread: Unread = { messages: undefined };
  readonly taken: string[] = [];
  readonly refused: string[] = [];
  readonly rest: Map<string, Json>;

  constructor(body: JsonMap) {
    this.rest = new Map(Object.entries(body).filter(([, value]) => value !== null));
  }

  take(...names: string[]): Json | undefined {
    const name = names.find((each) => this.rest.has(each)) ?? '';
    const value = this.rest.get(name);
    this.rest.delete(name);
    return value;
  }

  /** A prompt of a suite has no field for a system prompt, so there it stays a message. */
  conversation(messages: ChatMessage[], hasSystemField: boolean): void {
    const apart = textOf({ role: 'system', content: this.take('system') ?? null });
    const all = apart ? [{ role: 'system', content: apart }, ...messages] : messages;
    const isMoved = hasSystemField && all.length > 1 && isPlain(all[0]!, 'system');
    if (hasSystemField) this.settings.system = isMoved ? textOf(all[0]!) : '';
    if (isMoved) this.taken.push(REPLACED.system);
    const asked = conversationOf(isMoved ? all.slice(1) : all);
    Object.assign(this.settings, asked);
    this.taken.push(asked.messages ? plural(asked.messages.length, 'message') : 'the prompt');
  }

  tools(): void {
    for (const name of ['tools', 'toolChoice', 'responseFormat'] as const) {
      const older = { tools: 'functions', toolChoice: 'function_call', responseFormat: '' }[name];
      const written = this.take(WRITTEN_NAMES[name], older);
      const part = readPart(name, written);
      Object.assign(this.settings, { [name]: part.ok ? part.value : undefined });
      this.unread[name] = part.ok ? undefined : JSON.stringify(written, null, 2);
      if (!part.ok) this.taken.push(`${WRITTEN_NAMES[name]} (to be mended below)`);
    }
    this.taken.push(...toolsInWords(this.settings));
  }

  numbers(): void {
    this.settings.seed = undefined;
    for (const name of ['temperature', 'maxTokens', 'seed'] as const) {
      const written = this.take(...NUMBER_NAMES[name]);
      if (written === undefined) continue;
      const value = typeof written === 'number' ? written : NaN;
      const label = NUMBER_LIMITS[name].label.toLowerCase();
      if (numberProblem(name, value)) {
        this.refused.push(
          `${label} ${shorten(JSON.stringify(written), LONGEST_KEY)} (out of range)`,
        );
        continue;
      }
      this.settings[name] = value;
      this.taken.push(`${label} ${value}`);
    }
  }
}

/**
 * Returns undefined if the prompt is not meant as a request. A message list replaces what is said,
 * and a whole body also the tools, the format and the seed, even where it has none.
 */
export function fillFromPrompt<Settings extends SuitePrompt>(
  editing: RequestDraft<Settings>,
): Checked<Filling<Settings>> | undefined {
  const before: Partial<ProbeSettings> = editing.settings;
  const found = bodyIn(editing.settings.prompt);
  if (!found?.ok) return found;
  const paste = new Taking(found.value.body);
  const messages = readPart('messages', paste.take('messages'));
  if (!messages.ok) return messages;
  if (!messages.value) return { ok: false, error: 'It has no messages.' };

  const isProbe = 'samples' in before;
  paste.conversation(messages.value, isProbe);
  if (found.value.isWhole) paste.tools();
  if (found.value.isWhole && isProbe) paste.numbers();
  const after = { ...editing.settings, ...paste.settings };
  // Rules name the fields of one kind of answer, and other tools or another format give other fields.
  const shapeOf = ({ tools, responseFormat }: Partial<ProbeSettings>): string =>
    JSON.stringify([tools, responseFormat]);
  if (shapeOf(before) !== shapeOf(after)) after.fields = undefined;

  const has = (settings: Partial<ProbeSettings>, name: string): boolean =>
    (settings[name as keyof ProbeSettings] ?? '') !== '';
  return {
    ok: true,
    value: {
      filled: { settings: after, unread: { ...editing.unread, ...paste.unread } },
      taken: paste.taken,
      left: [...paste.refused, ...[...paste.rest.keys()].map((key) => shorten(key, LONGEST_KEY))],
      cleared: Object.entries(REPLACED).flatMap(([name, words]) =>
        has(before, name) && !has(after, name) ? words : [],
      ),
    },
  };
}
