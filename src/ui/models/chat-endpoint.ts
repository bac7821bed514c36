import { chatModelKey } from '../../core/browser-models';
import { runsInBrowser } from '../../core/probes/endpoint';
import { PRESETS } from '../../core/probes/presets';
import type { WorkerApi } from '../../worker/client';
import { chooseEndpoint } from '../probe/form-store';

/** Adds an endpoint for a chat model that has none. If it is the only one, the probe form takes it. */
export async function giveEndpoint(api: WorkerApi, model: string): Promise<void> {
  const endpoints = (await api.endpoints.list()).map(({ endpoint }) => endpoint);
  const asksIt = endpoints.some(
    (endpoint) => runsInBrowser(endpoint) && chatModelKey(endpoint.model) === chatModelKey(model),
  );
  if (asksIt) return;
  const { name, baseUrl } = PRESETS.browser;
  const endpoint = { preset: 'browser', name, baseUrl, model, extraBody: {} } as const;
  const id = await api.endpoints.save({ endpoint, remember: false });
  if (endpoints.length === 0) chooseEndpoint(id, endpoint);
}
