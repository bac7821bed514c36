import { persist } from 'zustand/middleware';
import { createUserStore } from '../data/user-stores';

// In localStorage, because it belongs to this device and a restore must not change it.
export const useLastBackup = createUserStore<{ time?: number }>(
  persist((): { time?: number } => ({}), { name: 'waver-last-backup' }),
);
