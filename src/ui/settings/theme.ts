import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { THEME_KEY } from '../data/user-stores';

export type Theme = 'system' | 'light' | 'dark';

// In localStorage, because it is needed before the first paint and belongs to this device.
export const useTheme = create<{ theme: Theme }>()(
  persist((): { theme: Theme } => ({ theme: 'system' }), { name: THEME_KEY }),
);

export function followTheme(): void {
  const apply = ({ theme }: { theme: Theme }): void => {
    document.documentElement.dataset.theme = theme;
  };
  apply(useTheme.getState());
  useTheme.subscribe(apply);
}
