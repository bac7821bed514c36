import { endpointMethod } from '../../core/agreement/methods';
import { columnLabels } from '../../core/probes/columns';
import { digest } from '../../core/probes/identity';
import { settingsOfColumn, type SuiteColumn } from '../../core/probes/suite';
import type { FileEndpoint, SuiteFile } from '../../core/suite-file';
import type { SuiteRecord } from '../../io/storage/records/suites';
import type { Store } from '../../io/storage/store';
import { keyVariables } from './key-variables';

/** Describes a stored suite for a file. The collection of secrets is never read. */
export function fileOfSuite(store: Store, suite: SuiteRecord, columns: SuiteColumn[]): SuiteFile {
  const variables = keyVariables(store, suite);
  const endpointOf = (id: string, model: string | undefined, user: string): FileEndpoint => {
    const endpoint = store.get('endpoints', id);
    if (!endpoint)
      throw new Error(`The endpoint of ${user} has been deleted. Choose another, then export.`);
    const { baseUrl, preset, extraBody } = endpoint;
    const keyEnv = variables.get(id);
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
