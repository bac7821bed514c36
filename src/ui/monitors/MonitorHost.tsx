import { lazy, Suspense, type ReactNode } from 'react';
import { ErrorBoundary } from '../kit/ErrorBoundary';
import { useQuery } from '../data/use-query';

const MonitorKeeper = lazy(() => import('./MonitorKeeper'));

/** Keeps monitors running on every screen. Nothing more is loaded until there is one. */
export function MonitorHost(): ReactNode {
  const { data: count } = useQuery(null, (api) => api.monitors.count());
  if (!count) return null;
  return (
    <ErrorBoundary what="Monitoring">
      <Suspense>
        <MonitorKeeper />
      </Suspense>
    </ErrorBoundary>
  );
}
