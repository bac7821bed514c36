import { stringify } from 'yaml';
import { withoutCredentials } from '../probes/credentials';
import { writtenParts, writtenPrompt } from '../probes/input/prompt-list';
import type { Suite } from '../probes/suite';
import { presetOf } from './preset-of';
import { SUITE_FORMAT, SUITE_VERSION } from './types';
import type { FileEndpoint, SuiteFile, SuiteSyntax } from './types';

function unlessEmpty(value: object): object | undefined {
  return Object.values(value).some((each) => each !== undefined) ? value : undefined;
}

function writtenSettings(settings: Partial<Suite['settings']>): object | undefined {
  const { samples, temperature, maxTokens, seed, system, method } = settings;
  const plain = { samples, temperature, maxTokens, seed, system, method };
  return unlessEmpty({ ...plain, ...writtenParts(settings) });
}

function writtenEndpoint({ baseUrl, model, keyEnv, preset, extraBody }: FileEndpoint): object {
  return {
    ...{ baseUrl, model, keyEnv },
    preset: preset === presetOf(baseUrl) ? undefined : preset,
    extraBody: unlessEmpty(withoutCredentials(extraBody)),
  };
}

/** Only the fields that are named here are written, so nothing else of an endpoint can leak. */
export function writeSuiteFile(file: SuiteFile, syntax: SuiteSyntax): string {
  const written = {
    format: SUITE_FORMAT,
    version: SUITE_VERSION,
    name: file.name,
    models: file.models.map((model) => ({
      name: model.name,
      ...writtenEndpoint(model),
      settings: writtenSettings(model.settings),
    })),
    scorer: file.scorer && writtenEndpoint(file.scorer),
    settings: writtenSettings(file.settings),
    prompts: file.prompts.map(writtenPrompt),
  };
  if (syntax === 'json') return `${JSON.stringify(written, null, 2)}\n`;
  // Tools that still read YAML 1.1 would take an unquoted `no` for false.
  return stringify(written, { compat: 'yaml-1.1', aliasDuplicateObjects: false, lineWidth: 0 });
}
