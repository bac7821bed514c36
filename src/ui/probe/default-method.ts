/** New probes are scored by `meaning` once its model is here. The method is part of a series' identity. */
import { useEffect } from 'react';
import { createJSONStorage, persist } from 'zustand/middleware';
import type { Endpoint } from '../../core/probes/endpoint';
import { datasetIdOf, seriesIdOf } from '../../core/probes/identity';
import type { ProbeSettings } from '../../core/probes/settings';
import { createUserStore } from '../data/user-stores';
import { useWorkspace } from '../data/workspace';
import { changeSettings, formStorage } from './form-store';

type DefaultMethod = 'answer' | 'meaning';

/** The default for what the form last held. A form with another method has it by the user's choice. */
const useLastDefault = createUserStore<{ method: DefaultMethod }>(
  persist((): { method: DefaultMethod } => ({ method: 'answer' }), {
    name: 'waver-default-method',
    storage: createJSONStorage(() => formStorage),
  }),
);

export function methodForNewProbes(): DefaultMethod {
  return useWorkspace.getState().models.meaning ? 'meaning' : 'answer';
}

/**
 * Keeps the form on its default method, unless the user chose another. A probe that has a series
 * keeps that series' method, so neither adding nor removing the model takes it from its baseline.
 */
export function useDefaultMethod(
  endpoint: Endpoint | undefined,
  settings: ProbeSettings,
): DefaultMethod {
  const datasets = useWorkspace((state) => state.datasets);
  const hasModel = useWorkspace((state) => state.models.meaning !== undefined);
  useEffect(() => {
    const last = useLastDefault.getState().method;
    if (!endpoint) return;
    const datasetId = datasetIdOf(endpoint);
    const series = datasets.find(({ id }) => id === datasetId)?.series ?? [];
    const hasSeries = (method: ProbeSettings['method']): boolean => {
      const wanted = seriesIdOf({ endpoint, settings: { ...settings, method } });
      return series.some(({ id }) => id === wanted);
    };
    const other = last === 'answer' ? 'meaning' : 'answer';
    const method = ([last, other] as const).find(hasSeries) ?? methodForNewProbes();
    if (method === last) return;
    useLastDefault.setState({ method });
    if (settings.method === last) changeSettings({ method });
  }, [endpoint, settings, datasets, hasModel]);
  return useLastDefault((state) => state.method);
}
