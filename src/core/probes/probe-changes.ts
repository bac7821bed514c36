/** What sets a probe's series apart from another's, for a user who is about to leave a baseline. */
import { digest } from './identity';
import { textOf } from './request';
import type { Probe } from './run';
import type { ProbeSettings } from './settings';

export interface ProbeChanges {
  /** Each thing that differs, in words. */
  changes: string[];
  /** Whether the model is asked the same in the same way, so that its answers should not move. */
  asksTheSame: boolean;
}

type SettingName = Exclude<keyof ProbeSettings, 'prompt' | 'messages' | 'system' | 'fields'>;

const SETTING_WORDS: Record<SettingName, string> = {
  tools: 'the tools',
  toolChoice: 'the tool choice',
  responseFormat: 'the response format',
  rewordings: 'the rewordings',
  temperature: 'the temperature',
  maxTokens: 'the token cap',
  seed: 'the seed',
  samples: 'the number of samples',
  expected: 'the expected answer',
  method: 'the method',
  scorer: 'the model that compares answers',
};
const NEVER_SENT: SettingName[] = ['samples', 'expected', 'method', 'scorer'];

const squeeze = (text: string): string => text.trim().replace(/\s+/g, ' ');

/** A key that is equal for two probes that say the same, spaces and line breaks apart. */
export function wordsKey({ prompt, messages }: ProbeSettings): string {
  const said = messages?.map((message) => ({ ...message, content: squeeze(textOf(message)) }));
  return JSON.stringify(said ?? squeeze(prompt));
}

export function changesBetween(before: Probe, after: Probe): ProbeChanges {
  const found: ProbeChanges = { changes: [], asksTheSame: true };
  const check = (words: string, pick: (probe: Probe) => unknown, isHarmless: boolean): void => {
    if (digest([pick(before)]) === digest([pick(after)])) return;
    found.changes.push(words);
    found.asksTheSame &&= isHarmless;
  };
  const checkText = (name: string, pick: (settings: ProbeSettings) => unknown): void => {
    const [was, is] = [before, after].map(({ settings }) =>
      JSON.stringify(pick(settings), (_, value: unknown) =>
        typeof value === 'string' ? squeeze(value) : value,
      ),
    );
    const words = was === is ? `spaces or line breaks in ${name}` : name;
    check(words, ({ settings }) => pick(settings), was === is);
  };
  check('the endpoint', ({ endpoint }) => [endpoint.id, endpoint.baseUrl], false);
  check('the model', ({ endpoint }) => endpoint.model, false);
  check('the extra body fields', ({ endpoint }) => endpoint.extraBody, false);
  const isConversation = before.settings.messages ?? after.settings.messages;
  checkText(isConversation ? 'the conversation' : 'the prompt', (it) => it.messages ?? it.prompt);
  checkText('the system prompt', ({ system }) => system);
  for (const name of Object.keys(SETTING_WORDS) as SettingName[])
    check(SETTING_WORDS[name], ({ settings }) => settings[name], NEVER_SENT.includes(name));
  return found;
}
