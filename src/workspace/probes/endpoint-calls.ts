import { checkBaseUrl, secretsFor, type Endpoint, type Secrets } from '../../core/probes/endpoint';
import type { Task } from '../../core/task';
import type { Connection } from '../../io/models/connection';
import { listModels } from '../../io/models/list-models';
import type { Draft } from '../../io/storage/draft';
import { newId } from '../../io/storage/ids';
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

export class EndpointCalls {
  readonly #workspace: Workspace;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  /** Lists the endpoints, oldest first. */
  list(): SavedEndpoint[] {
    const { store } = this.#workspace;
    return store
      .all('endpoints')
      .sort((a, b) => a.createdAt - b.createdAt)
      .map(({ id, name, preset, baseUrl, model, extraBody, usesSecrets }) => ({
        endpoint: { id, name, preset, baseUrl, model, extraBody },
        usesSecrets,
        remembered: secretsFor(baseUrl, store.get('secrets', id)),
      }));
  }

  /** Resolves to the endpoint's id. Secrets that are not to be remembered are erased. */
  save({ endpoint, secrets, remember }: EndpointEntry): Promise<string> {
    const { store, now } = this.#workspace;
    return this.#edit((draft) => {
      const url = checkBaseUrl(endpoint.baseUrl);
      if (!url.ok) throw new Error(url.error);
      const id = endpoint.id ?? newId();
      const own = secretsFor(url.value, secrets);
      draft.put('endpoints', {
        ...endpoint,
        id,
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
