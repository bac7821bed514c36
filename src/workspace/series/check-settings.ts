import { DEFAULT_CHECK, type CheckSettings } from '../../core/check/threshold-check';
import type { Store } from '../../io/storage/store';

export function checkSettings(store: Store): CheckSettings {
  return store.get('check', 'settings') ?? DEFAULT_CHECK;
}
