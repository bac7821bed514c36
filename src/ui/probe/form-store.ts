import { createJSONStorage, persist, type StateStorage } from 'zustand/middleware';
import { DEFAULT_SETTINGS, type ProbeSettings } from '../../core/probes/settings';
import { createUserStore } from '../data/user-stores';

interface ProbeForm {
  endpointId?: string;
  settings: ProbeSettings;
}

const storage: StateStorage = {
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

/** Keeps those fields of a stored form that still have the right type. */
function restore(stored: unknown): ProbeForm {
  const { endpointId, settings } = (stored ?? {}) as Partial<ProbeForm>;
  const example: Record<string, unknown> = {
    ...DEFAULT_SETTINGS,
    seed: 0,
    expected: '',
    fields: {},
    scorer: {},
  };
  const kept = Object.entries(settings ?? {}).filter(
    ([name, value]) => typeof value === typeof example[name],
  );
  return { endpointId, settings: { ...DEFAULT_SETTINGS, ...Object.fromEntries(kept) } };
}

// The form lives in localStorage, whose immediate writes keep the last key pressed before a reload.
export const useProbeForm = createUserStore<ProbeForm>(
  persist((): ProbeForm => ({ settings: DEFAULT_SETTINGS }), {
    name: 'waver-probe-form',
    storage: createJSONStorage(() => storage),
    merge: restore,
  }),
);

export function changeSettings(changes: Partial<ProbeSettings>): void {
  useProbeForm.setState(({ settings }) => ({ settings: { ...settings, ...changes } }));
}

export function chooseEndpoint(endpointId: string): void {
  useProbeForm.setState({ endpointId });
}
