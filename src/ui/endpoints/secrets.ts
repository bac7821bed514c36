import { secretsFor, type Secrets } from '../../core/probes/endpoint';
import type { SavedEndpoint } from '../../workspace/probes';
import { useQuery } from '../data/use-query';
import { createUserStore } from '../data/user-stores';

/** Keys and extra headers by endpoint. They outlive the worker, but not the page. */
export const useHeldSecrets = createUserStore<Record<string, Secrets | undefined>>(() => ({}));

export function holdSecrets(endpointId: string, secrets: Secrets | undefined): void {
  useHeldSecrets.setState({ [endpointId]: secrets });
}

export interface KnownEndpoint extends SavedEndpoint {
  secrets?: Secrets;
  /** Whether the endpoint was saved with secrets that this page does not have. */
  locked: boolean;
}

export function useEndpoints(): { endpoints?: KnownEndpoint[]; error?: string } {
  const { data, error } = useQuery(null, (api) => api.endpoints.list());
  const held = useHeldSecrets();
  const endpoints = data?.map((saved) => {
    const { endpoint, remembered, usesSecrets } = saved;
    const secrets = usesSecrets
      ? secretsFor(endpoint.baseUrl, remembered ?? held[endpoint.id])
      : undefined;
    return { ...saved, secrets, locked: usesSecrets && !secrets };
  });
  return { endpoints, error };
}
