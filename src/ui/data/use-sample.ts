import { go, href } from '../shell/address';
import { useTask } from './use-task';

interface SampleLoader {
  explore: () => void;
  running: boolean;
  error: string | undefined;
}

export function useSample(): SampleLoader {
  const { run, running, error } = useTask();
  return {
    running,
    error,
    explore: () =>
      void run((api) => api.sample.load()).then(
        (done) => done && go(href('episodes', { dataset: done.value })),
      ),
  };
}
