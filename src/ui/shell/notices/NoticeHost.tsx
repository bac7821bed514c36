import { proxy } from 'comlink';
import { lazy, Suspense, useEffect, useState, type ReactNode } from 'react';
import { useQuery } from '../../data/use-query';
import { call, useWorkspace } from '../../data/workspace';
import { showOnDesktop } from './desktop';
import { useTestToast } from './test-toast';

const MOST_TOASTS = 3;

// A chunk that fails to load must not take the page down. The inbox still has the firing.
const Toasts = lazy(() => import('./Toasts').catch(() => ({ default: (): ReactNode => null })));

function FreshNotices(): ReactNode {
  // Notices that were stored before the page opened get no toast.
  const [seen, setSeen] = useState(() => ({
    revision: useWorkspace.getState().revision,
    covered: [] as string[],
  }));
  const { data } = useQuery(seen, async (api, after) => ({
    after: JSON.stringify(after),
    ...(await api.channels.fresh(after.revision, MOST_TOASTS, after.covered)),
  }));
  const test = useTestToast((state) => state.notice);
  const news = data?.after === JSON.stringify(seen) ? data : undefined;
  const fresh = news?.shown.length ? news : undefined;
  if (news?.isLong && !fresh && news.revision > seen.revision)
    setSeen({ revision: news.revision, covered: news.covered });
  const clear = (): void => {
    if (test) useTestToast.setState({ notice: undefined });
    else if (fresh) setSeen({ revision: fresh.revision, covered: fresh.covered });
  };
  return (
    <div aria-live="polite">
      {(fresh ?? test) && (
        <Suspense>
          <Toasts
            toasts={test ? [{ notice: test }] : (fresh?.shown ?? [])}
            key={test?.id}
            more={test ? 0 : (fresh?.more ?? 0)}
            onDone={clear}
          />
        </Suspense>
      )}
    </div>
  );
}

/** Hosts the two channels that only a page can show: toasts and desktop notifications. */
export function NoticeHost(): ReactNode {
  const isReady = useWorkspace((state) => state.status === 'ready');
  const restarts = useWorkspace((state) => state.restarts);
  useEffect(() => {
    // A failure can be ignored: it means that the worker died, and its restart reruns this effect.
    if (isReady) call((api) => api.channels.attachDesktop(proxy(showOnDesktop))).catch(() => {});
  }, [isReady, restarts]);
  return isReady && <FreshNotices />;
}
