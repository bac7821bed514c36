import { memoryBackend } from '../../src/io/storage/backend';
import { singleTab } from '../../src/io/storage/tabs';
import { createApi } from '../../src/workspace/api';
import { openWorkspace } from '../../src/workspace/workspace';

/** The worker's calls in this process. Pass the same backend again to "reload". */
export async function startApi({ backend = memoryBackend(), tabs = singleTab(), now } = {}) {
  const workspace = await openWorkspace(backend, tabs, now);
  const api = createApi(workspace);
  let latest;
  await api.catalogue.subscribe((catalogue) => (latest = catalogue));
  return { api, workspace, backend, catalogue: () => latest };
}
