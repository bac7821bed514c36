import type { ReactNode } from 'react';
import { useQuery } from '../data/use-query';
import { useSample } from '../data/use-sample';
import { useWorkspace } from '../data/workspace';
import { deferred } from '../kit/deferred';
import { Welcome } from '../shell/Welcome';

const OverviewScreen = deferred(async () => (await import('./OverviewScreen')).default);

/** Shows the welcome while the workspace is empty, and the overview from then on. */
export function Home(): ReactNode {
  const hasData = useWorkspace(({ datasets }) => datasets.length > 0);
  const { data: isEmpty } = useQuery(null, (api) => api.overview.isEmpty());
  const awaitsSample = useSample(({ isFirst }) => isFirst);
  return (hasData || isEmpty === false) && !awaitsSample ? <OverviewScreen /> : <Welcome />;
}
