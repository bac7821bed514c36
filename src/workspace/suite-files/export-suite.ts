import { endpointMethod } from '../../core/agreement/methods';
import { columnLabels } from '../../core/probes/columns';
import { originOf } from '../../core/probes/endpoint';
import { digest } from '../../core/probes/identity';
import { settingsOfColumn, type SuiteColumn } from '../../core/probes/suite';
import { presetOf, type FileEndpoint, type SuiteFile } from '../../core/suite-file';
import type { SuiteRecord } from '../../io/storage/records/suites';
import type { Store } from '../../io/storage/store';

/** Each endpoint with a key gets a variable of its own, so that no key is sent to another's server. */
function variablesFor(
  store: Store,
  { keyEnvs = [] }: SuiteRecord,
): (id: string) => string | undefined {
  const taken = new Set(keyEnvs.map(({ name }) => name));
  const chosen = new Map<string, string>();
  return (id) => {
    const { baseUrl, preset, usesSecrets } = store.get('endpoints', id)!;
    const origin = originOf(baseUrl);
    const imported = keyEnvs.find((each) => each.endpointId === id && each.origin === origin);
    if (imported || !usesSecrets || chosen.has(id)) return imported?.name ?? chosen.get(id);
    const isUsual = preset !== 'custom' && preset === presetOf(baseUrl);
    const usual = `${isUsual ? preset.toUpperCase() : 'WAVER'}_API_KEY`;
    let name = usual;
    for (let number = 2; taken.has(name); number++) name = `${usual}_${number}`;
    taken.add(name);
    chosen.set(id, name);
    return name;
  };
}

/** Describes a stored suite for a file. The collection of secrets is never read. */
export function fileOfSuite(store: Store, suite: SuiteRecord, columns: SuiteColumn[]): SuiteFile {
  const variableOf = variablesFor(store, suite);
  const endpointOf = (id: string, model: string | undefined, user: string): FileEndpoint => {
    const endpoint = store.get('endpoints', id);
    if (!endpoint)
      throw new Error(`The endpoint of ${user} has been deleted. Choose another, then export.`);
    const { baseUrl, preset, extraBody } = endpoint;
    const keyEnv = variableOf(id);
    return { baseUrl, model: model?.trim() || endpoint.model, preset, extraBody, keyEnv };
  };
  const labels = columnLabels(suite, columns, store.all('endpoints'));
  const models = columns.map(({ endpointId, model, settings = {} }, index) => ({
    ...endpointOf(endpointId, model, `column ${index + 1}`),
    name: labels[index]!,
    settings,
  }));
  const [scorer, ...others] = [...columns, undefined].flatMap((column) => {
    const { method, scorer } = settingsOfColumn(suite.settings, column);
    return (endpointMethod(method) && scorer) ?? [];
  });
  if (others.some((other) => digest([other]) !== digest([scorer])))
    throw new Error(
      'A suite file has one model that compares answers. Give every column the same one.',
    );
  return {
    name: suite.name,
    settings: suite.settings,
    prompts: suite.prompts,
    models,
    scorer:
      scorer && endpointOf(scorer.endpointId, scorer.model, 'the model that compares answers'),
  };
}
