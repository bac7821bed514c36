import { CatalogueCalls } from './calls/catalogue';
import { CheckCalls } from './calls/check';
import { EpisodeCalls } from './calls/episodes';
import { ImportCalls } from './calls/imports';
import { SampleCalls } from './calls/sample';
import type { Workspace } from './workspace';

/** One class of calls per feature. */
export interface Api {
  catalogue: CatalogueCalls;
  check: CheckCalls;
  episodes: EpisodeCalls;
  imports: ImportCalls;
  sample: SampleCalls;
}

export function createApi(workspace: Workspace): Api {
  return {
    catalogue: new CatalogueCalls(workspace),
    check: new CheckCalls(workspace),
    episodes: new EpisodeCalls(workspace),
    imports: new ImportCalls(workspace),
    sample: new SampleCalls(workspace),
  };
}
