import { CatalogueCalls } from './calls/catalogue';
import { CheckCalls } from './calls/check';
import { EndpointCalls } from './calls/endpoints';
import { EpisodeCalls } from './calls/episodes';
import { ImportCalls } from './calls/imports';
import { ProbeCalls } from './calls/probes';
import { SampleCalls } from './calls/sample';
import type { Workspace } from './workspace';

/** One class of calls per feature. */
export interface Api {
  catalogue: CatalogueCalls;
  check: CheckCalls;
  endpoints: EndpointCalls;
  episodes: EpisodeCalls;
  imports: ImportCalls;
  probes: ProbeCalls;
  sample: SampleCalls;
}

export function createApi(workspace: Workspace): Api {
  return {
    catalogue: new CatalogueCalls(workspace),
    check: new CheckCalls(workspace),
    endpoints: new EndpointCalls(workspace),
    episodes: new EpisodeCalls(workspace),
    imports: new ImportCalls(workspace),
    probes: new ProbeCalls(workspace),
    sample: new SampleCalls(workspace),
  };
}
