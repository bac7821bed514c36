/** The environment variables from which an exported suite takes its keys. */
import { originOf } from '../../core/probes/endpoint';
import { digest } from '../../core/probes/identity';
import { PRESETS } from '../../core/probes/presets';
import { presetOf } from '../../core/suite-file';
import type { SuiteRecord } from '../../io/storage/records/suites';
import type { Store } from '../../io/storage/store';

const TAG_LENGTH = 6;
// A longer run of letters and digits would be refused as a key when the file is read.
const WORD = /[A-Z\d]{1,16}/g;

/** No two origins share a name. The tag tells apart those that differ only in scheme or signs. */
function variableOf(origin: string): string {
  const preset = presetOf(origin);
  const { key, baseUrl } = PRESETS[preset];
  if (key === 'required' && originOf(baseUrl) === origin) return `${preset.toUpperCase()}_API_KEY`;
  const words = new URL(origin).host.toUpperCase().match(WORD) ?? [];
  const tag = digest([origin]).slice(-TAG_LENGTH).toUpperCase();
  return ['WAVER', ...words, tag, 'API_KEY'].join('_');
}

/**
 * Names a variable for each endpoint that has a key, by the endpoint's id. The columns play no part,
 * so that no change to them can send a key that is set in CI to another server.
 */
export function keyVariables(store: Store, { keyEnvs = [] }: SuiteRecord): Map<string, string> {
  const taken = new Set(keyEnvs.map(({ name }) => name));
  const names = new Map<string, string>();
  const endpoints = store
    .all('endpoints')
    .sort((a, b) => a.createdAt - b.createdAt || (a.id < b.id ? -1 : 1));
  for (const { id, baseUrl, usesSecrets } of endpoints) {
    const origin = originOf(baseUrl);
    const imported = keyEnvs.find((each) => each.endpointId === id && each.origin === origin);
    if (imported) names.set(id, imported.name);
    if (imported || !usesSecrets || !origin) continue;
    const usual = variableOf(origin);
    let name = usual;
    for (let number = 2; taken.has(name); number++) name = `${usual}_${number}`;
    taken.add(name);
    names.set(id, name);
  }
  return names;
}
