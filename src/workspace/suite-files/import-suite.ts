import { isMadeLabel } from '../../core/probes/columns';
import { withoutCredentials } from '../../core/probes/credentials';
import { originOf, type Endpoint } from '../../core/probes/endpoint';
import { digest, distinctName } from '../../core/probes/identity';
import { PRESETS } from '../../core/probes/presets';
import { settingsOfColumn, suiteProblem, type SuiteColumn } from '../../core/probes/suite';
import { presetOf, type FileEndpoint, type SuiteFile } from '../../core/suite-file';
import { freeName } from '../../core/text';
import type { Draft } from '../../io/storage/draft';
import { newId } from '../../io/storage/ids';
import type { SuiteRecord } from '../../io/storage/records/suites';
import type { Workspace } from '../workspace';

export interface AddedSuite {
  id: string;
  name: string;
  prompts: number;
  /** Where a run would send the prompts. The user should see that before choosing to run. */
  servers: { endpointId: string; host: string; isNew: boolean; keyEnv?: string }[];
}

/**
 * The whole address must be the same, so a stored key goes only where it went before. The model
 * need not be, since a column can name its own.
 */
function serves(known: Endpoint, wanted: FileEndpoint): boolean {
  const isPresetChosen = wanted.preset !== presetOf(wanted.baseUrl);
  // An export left out the keys in the extra body fields, and should still find its own endpoint.
  const bodies = [known.extraBody, withoutCredentials(known.extraBody)];
  return (
    known.baseUrl === wanted.baseUrl &&
    bodies.some((body) => digest([body]) === digest([wanted.extraBody])) &&
    (!isPresetChosen || known.preset === wanted.preset)
  );
}

/** Finds or adds the endpoints of one file. None that exists is changed. */
class Endpoints {
  readonly servers = new Map<string, AddedSuite['servers'][number]>();
  readonly #known: Endpoint[];

  constructor(
    private readonly workspace: Workspace,
    private readonly draft: Draft,
  ) {
    this.#known = workspace.store.all('endpoints').sort((a, b) => a.createdAt - b.createdAt);
  }

  for(wanted: FileEndpoint): Endpoint {
    const { keyEnv, model, baseUrl } = wanted;
    // An endpoint has one key, so models that name different keys cannot share it.
    const isFree = ({ id }: Endpoint): boolean =>
      !this.servers.has(id) || this.servers.get(id)!.keyEnv === keyEnv;
    const fitting = this.#known.filter((known) => serves(known, wanted) && isFree(known));
    const found = fitting.find((known) => known.model === model) ?? fitting[0];
    const endpoint = found ?? this.#add(wanted);
    const server = { endpointId: endpoint.id, host: new URL(baseUrl).host, isNew: !found, keyEnv };
    if (!this.servers.has(endpoint.id)) this.servers.set(endpoint.id, server);
    return endpoint;
  }

  #add({ baseUrl, model, preset, extraBody }: FileEndpoint): Endpoint {
    // A file may give any preset to any address, so the name says where the requests really go.
    const isUsual = preset !== 'custom' && preset === presetOf(baseUrl);
    const usualName = isUsual ? PRESETS[preset].name : new URL(baseUrl).host;
    const name = distinctName({ name: usualName, model, baseUrl }, this.#known);
    const endpoint = { id: newId(), name, preset, baseUrl, model, extraBody };
    this.#known.push(endpoint);
    this.draft.put('endpoints', {
      ...endpoint,
      createdAt: this.workspace.now(),
      usesSecrets: PRESETS[preset].key === 'required',
    });
    return endpoint;
  }
}

/** Adds a suite beside those that are there, whole or not at all. It sends nothing. */
export function importSuite(workspace: Workspace, file: SuiteFile): Promise<AddedSuite> {
  const { store, now } = workspace;
  return store.transact((draft) => {
    const endpoints = new Endpoints(workspace, draft);
    const keyEnvs: SuiteRecord['keyEnvs'] = [];
    const endpointFor = (wanted: FileEndpoint): Endpoint => {
      const endpoint = endpoints.for(wanted);
      const { keyEnv: name, baseUrl } = wanted;
      if (name) keyEnvs.push({ endpointId: endpoint.id, origin: originOf(baseUrl), name });
      return endpoint;
    };
    const columns = file.models.map((wanted): SuiteColumn => {
      const { name, model, settings } = wanted;
      const endpoint = endpointFor(wanted);
      const own = settingsOfColumn(file.settings, wanted);
      return {
        id: newId(),
        ...(isMadeLabel(name, model, file.settings, own) ? { importedLabel: name } : { name }),
        endpointId: endpoint.id,
        ...(model !== endpoint.model && { model }),
        ...(Object.keys(settings).length > 0 && { settings }),
      };
    });
    const scorer = file.scorer && {
      endpointId: endpointFor(file.scorer).id,
      model: file.scorer.model,
    };
    const taken = store.all('suites').map(({ name }) => name);
    const suite: SuiteRecord = {
      id: newId(),
      name: freeName(file.name, taken),
      createdAt: now(),
      prompts: file.prompts,
      settings: { ...file.settings, ...(scorer && { scorer }) },
      columns,
      keyEnvs,
    };
    const problem = suiteProblem(suite);
    if (problem) throw new Error(problem);
    draft.put('suites', suite);
    const servers = [...endpoints.servers.values()];
    return { id: suite.id, name: suite.name, prompts: suite.prompts.length, servers };
  });
}
