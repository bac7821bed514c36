import { createJSONStorage, persist, type StateStorage } from 'zustand/middleware';
import { isJsonMap } from '../../core/json';
import { runsInBrowser, type Endpoint } from '../../core/probes/endpoint';
import type { RequestDraft } from '../../core/probes/input/pasted-request';
import type { Probe } from '../../core/probes/run';
import { DEFAULT_SETTINGS, type ProbeSettings } from '../../core/probes/settings';
import { createUserStore } from '../data/user-stores';

interface ProbeForm extends RequestDraft<ProbeSettings> {
  endpointId?: string;
  /** The probe that was last run or reused, whose baseline an edit would leave behind. */
  last?: Probe;
  /** The endpoint as it was when a reused run asked it. It is kept until the user chooses or runs. */
  reused?: Endpoint;
}

export const formStorage: StateStorage = {
  getItem: (name) => localStorage.getItem(name),
  removeItem: (name) => localStorage.removeItem(name),
  setItem(name, value) {
    try {
      localStorage.setItem(name, value);
    } catch {
      // Without storage the form still works until the page closes.
    }
  },
};

const isText = (value: unknown): boolean => typeof value === 'string';
const isMaps = (value: unknown): boolean =>
  Array.isArray(value) && value.length > 0 && value.every(isJsonMap);

const OPTIONAL: Record<string, (value: unknown) => boolean> = {
  seed: (value) => typeof value === 'number',
  messages: isMaps,
  tools: isMaps,
  toolChoice: (value) => isText(value) || isJsonMap(value),
  responseFormat: isJsonMap,
  expected: (value) => [value].flat().every(isText) || isJsonMap(value),
  fields: isJsonMap,
  scorer: isJsonMap,
};

/** Keeps those settings of a stored form that still have the right type. */
function restoreSettings(stored: unknown): ProbeSettings {
  const kept = Object.entries(stored ?? {}).filter(
    ([name, value]) =>
      OPTIONAL[name]?.(value) ?? typeof value === typeof DEFAULT_SETTINGS[name as 'prompt'],
  );
  return { ...DEFAULT_SETTINGS, ...Object.fromEntries(kept) };
}

function restore(stored: unknown): ProbeForm {
  const { last, settings, ...form } = (stored ?? {}) as Partial<ProbeForm>;
  return {
    ...form,
    settings: restoreSettings(settings),
    last: last?.endpoint && { ...last, settings: restoreSettings(last.settings) },
  };
}

// The form lives in localStorage, whose immediate writes keep the last key pressed before a reload.
export const useProbeForm = createUserStore<ProbeForm>(
  persist((): ProbeForm => ({ settings: DEFAULT_SETTINGS }), {
    name: 'waver-probe-form',
    storage: createJSONStorage(() => formStorage),
    merge: restore,
  }),
);

export function changeSettings(changes: Partial<ProbeSettings>): void {
  useProbeForm.setState(({ settings }) => ({ settings: { ...settings, ...changes } }));
}

// SmolLM2 answers this in a word, and not always with the same one.
const SUGGESTED_PROMPT =
  'A customer writes: "I was charged twice." Is the urgency low, medium or high? Answer in one word.';
// A model in this browser writes only a few tokens a second.
export const SMALL_CAP = 48;

/** Given the endpoint, it also suits the form to it, but leaves what the user has set. */
export function chooseEndpoint(endpointId: string, endpoint?: Pick<Endpoint, 'baseUrl'>): void {
  useProbeForm.setState({ endpointId, reused: undefined });
  if (!endpoint) return;
  const { prompt, messages, maxTokens } = useProbeForm.getState().settings;
  const usual = DEFAULT_SETTINGS.maxTokens;
  const isSmall = runsInBrowser(endpoint);
  if (maxTokens === (isSmall ? usual : SMALL_CAP))
    changeSettings({ maxTokens: isSmall ? SMALL_CAP : usual });
  if (isSmall && !prompt.trim() && !messages) changeSettings({ prompt: SUGGESTED_PROMPT });
}

/** The form has no field for rewordings, so they are left behind rather than sent unseen. */
export function reuse({ endpoint, settings: asked }: Probe): void {
  const settings = { ...asked };
  delete settings.rewordings;
  const last = { endpoint, settings };
  useProbeForm.setState({ endpointId: endpoint.id, settings, last, reused: endpoint }, true);
}
