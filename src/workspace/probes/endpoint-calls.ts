import { checkBaseUrl, secretsFor, type Endpoint, type Secrets } from '../../core/probes/endpoint';
import { distinctName } from '../../core/probes/identity';
import type { Task } from '../../core/task';
import type { Connection } from '../../io/models/connection';
import { listModels } from '../../io/models/list-models';
import type { Draft } from '../../io/storage/draft';
import { newId } from '../../io/storage/ids';
import type { Store } from '../../io/storage/store';
import { followEdit } from '../monitors';
import type { Workspace } from '../workspace';

export interface SavedEndpoint {
  endpoint: Endpoint;
  usesSecrets: boolean;
  /** The key and headers, if the user chose to keep them on this device. */
  remembered?: Secrets;
}

export interface EndpointEntry {
  /** An endpoint without an id is a new one. */
  endpoint: Omit<Endpoint, 'id'> & { id?: string };
  secrets?: Secrets;
  remember: boolean;
}

/**
 * Lists the endpoints, oldest first. Earlier releases let two share a model and a name, so the later
 * one is given a name of its own here.
 */
export function readEndpoints(store: Pick<Store, 'get' | 'all'>): SavedEndpoint[] {
  const records = store.all('endpoints').sort((a, b) => a.createdAt - b.createdAt);
  const named: Endpoint[] = [];
  return records.map(({ id, name, preset, baseUrl, model, extraBody, usesSecrets }) => {
    const endpoint = { id, name, preset, baseUrl, model, extraBody };
    endpoint.name = distinctName(endpoint, named);
    named.push(endpoint);
    return { endpoint, usesSecrets, remembered: secretsFor(baseUrl, store.get('secrets', id)) };
  });
}

export function findEndpoint(store: Store, id: string): Endpoint | undefined {
  return readEndpoints(store).find(({ endpoint }) => endpoint.id === id)?.endpoint;
}

export class EndpointCalls {
  readonly #workspace: Workspace;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  /** Lists the endpoints, oldest first. */
  list(): SavedEndpoint[] {
    return readEndpoints(this.#workspace.store);
  }

  /** Resolves to the endpoint's id. Secrets that are not to be remembered are erased. */
  save({ endpoint, secrets, remember }: EndpointEntry): Promise<string> {
    const { store, now } = this.#workspace;
    return this.#edit((draft) => {
      const url = checkBaseUrl(endpoint.baseUrl);
      if (!url.ok) throw new Error(url.error);
      const id = endpoint.id ?? newId();
      const own = secretsFor(url.value, secrets);
      const others = readEndpoints(store)
        .map((each) => each.endpoint)
        .filter((other) => other.id !== id);
      draft.put('endpoints', {
        ...endpoint,
        id,
        name: distinctName({ ...endpoint, baseUrl: url.value }, others),
        baseUrl: url.value,
        createdAt: store.get('endpoints', id)?.createdAt ?? now(),
        usesSecrets: own !== undefined,
      });
      if (own && remember) draft.put('secrets', { ...own, id });
      else draft.remove('secrets', id);
      return id;
    });
  }

  /** Removes an endpoint. Its runs and series stay. */
  remove(id: string): Promise<void> {
    return this.#edit((draft) => {
      draft.remove('endpoints', id);
      draft.remove('secrets', id);
    });
  }

  models(connection: Connection, { signal }: Task): Promise<string[]> {
    return listModels(connection, signal);
  }

  #edit<T>(change: (draft: Draft) => T): Promise<T> {
    return followEdit(this.#workspace, () => this.#workspace.store.transact(change));
  }
}
