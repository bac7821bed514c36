import { messageOf } from '../../core/text';
import { go, href } from '../shell/address';
import { createUserStore } from './user-stores';
import { call, useWorkspace } from './workspace';

interface SampleLoader {
  explore: () => void;
  running: boolean;
  /** Whether it is filling an empty workspace, whose overview would show it piece by piece. */
  isFirst?: boolean;
  error?: string;
}

/** The state is shared, because the screen that asks for the sample gives way to the overview. */
export const useSample = createUserStore<SampleLoader>((set) => ({
  running: false,
  explore() {
    const isFirst = useWorkspace.getState().datasets.length === 0;
    set({ running: true, isFirst, error: undefined });
    go(href(''));
    void call((api) => api.sample.load())
      .catch((error: unknown) => set({ error: messageOf(error) }))
      .finally(() => set({ running: false, isFirst: false }));
  },
}));
