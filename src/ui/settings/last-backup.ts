import { create } from 'zustand';
import { persist } from 'zustand/middleware';

// In localStorage, because it belongs to this device and a restore must not change it.
export const useLastBackup = create<{ time?: number }>()(
  persist((): { time?: number } => ({}), { name: 'waver-last-backup' }),
);
