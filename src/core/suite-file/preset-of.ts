import { addressSpace } from '../probes/endpoint';
import { PRESET_IDS, PRESETS, type PresetId } from '../probes/presets';

/** Every name of this machine is the same host. */
function hostOf(address: string): string {
  const { hostname, host, port } = new URL(address);
  return addressSpace(hostname) === 'loopback' ? `localhost:${port}` : host;
}

/** Finds the kind of server by its address: a provider's host, or a local server's usual port. */
export function presetOf(baseUrl: string): PresetId {
  const host = hostOf(baseUrl);
  if (host.endsWith('.azure.com')) return 'azure';
  const isAt = (address?: string): boolean => !!address && hostOf(address) === host;
  return (
    PRESET_IDS.find((id) => isAt(PRESETS[id].baseUrl) || isAt(PRESETS[id].formerUrl)) ?? 'custom'
  );
}
