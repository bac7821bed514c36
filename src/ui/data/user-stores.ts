/** The page's stores that hold a user's data, which "Delete everything" must empty in every tab. */
import {
  create,
  type StateCreator,
  type StoreApi,
  type StoreMutatorIdentifier,
  type UseBoundStore,
} from 'zustand';

export const THEME_KEY = 'waver-theme';
export const TIME_ZONE_KEY = 'waver-time-zone';
/** The Web Storage keys of the device's own settings, which survive an erase. */
const DEVICE_KEYS = [THEME_KEY, TIME_ZONE_KEY];
// Other apps may share the origin, so only keys with this prefix are Waver's to remove.
const KEY_PREFIX = 'waver-';

const steps = { stop: new Set<() => void>(), forget: new Set<() => void>() };
type EraseStep = keyof typeof steps;

function takeStep(step: EraseStep): void {
  for (const action of steps[step]) action();
}

const otherTabs = new BroadcastChannel('waver-erase');
otherTabs.onmessage = ({ data }: MessageEvent<EraseStep>) => takeStep(data);

function takeStepInEveryTab(step: EraseStep): void {
  otherTabs.postMessage(step);
  takeStep(step);
}

/**
 * Creates a store that returns to its initial state when everything is deleted. `stop` ends any
 * work that would write to it later. A store that persists must use a key that starts with `waver-`.
 */
export function createUserStore<State>(
  initializer: StateCreator<State, [], [StoreMutatorIdentifier, unknown][]>,
  stop?: () => void,
): UseBoundStore<StoreApi<State>> {
  const store = create(initializer as StateCreator<State>);
  steps.forget.add(() => store.setState(store.getInitialState(), true));
  if (stop) steps.stop.add(stop);
  return store;
}

/** Empties every user store, provided that `eraseWorkspace` succeeds. */
export async function eraseUserData(eraseWorkspace: () => Promise<void>): Promise<void> {
  // Work stops first, or a run under way would store its prompt and answers afterwards.
  takeStepInEveryTab('stop');
  await eraseWorkspace();
  takeStepInEveryTab('forget');
  // A store whose screen has not been loaded is not registered, but may have persisted data earlier.
  for (const key of Object.keys(localStorage)) {
    if (key.startsWith(KEY_PREFIX) && !DEVICE_KEYS.includes(key)) localStorage.removeItem(key);
  }
}
