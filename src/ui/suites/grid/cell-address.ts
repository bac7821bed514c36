/** The open cell is named in the address: by its run's id, or by its episode if it was imported. */
import type { RunAddress } from '../../../workspace/probes';

export function cellParam(address: RunAddress): string {
  return 'id' in address ? address.id : `${address.episode}@${address.seriesId}`;
}

export function addressOfCell(param: string): RunAddress {
  const [, episode, seriesId] = /^(\d+)@(.+)$/.exec(param) ?? [];
  return seriesId ? { seriesId, episode: Number(episode) } : { id: param };
}
