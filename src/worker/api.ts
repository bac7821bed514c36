import { BackupCalls } from './calls/backup';
import { CatalogueCalls } from './calls/catalogue';
import { CheckCalls } from './calls/check';
import { EndpointCalls } from './calls/endpoints';
import { EpisodeCalls } from './calls/episodes';
import { ImportCalls } from './calls/imports';
import { ProbeCalls } from './calls/probes';
import { SampleCalls } from './calls/sample';
import { AnswerCalls } from './calls/answers';
import { SuiteCalls } from './calls/suites';
import { ComparisonCalls } from './calls/comparison';
import { BaselineCalls } from './calls/baselines';
import { RuleCalls } from './calls/rules';
import { ReplayCalls } from './calls/replay';
import { TuningCalls } from './calls/tuning';
import { PrometheusCalls } from './calls/prometheus';
import { ChannelCalls } from './calls/channels';
import { MonitorCalls } from './calls/monitors';
import { TimelineCalls } from './calls/timeline';
import { InboxCalls } from './calls/inbox';
import { WatchCalls } from './calls/watch';
import type { Workspace } from './workspace';

/** One class of calls per feature. */
export interface Api {
  backup: BackupCalls;
  watch: WatchCalls;
  inbox: InboxCalls;
  timeline: TimelineCalls;
  monitors: MonitorCalls;
  channels: ChannelCalls;
  prometheus: PrometheusCalls;
  tuning: TuningCalls;
  replay: ReplayCalls;
  rules: RuleCalls;
  baselines: BaselineCalls;
  comparison: ComparisonCalls;
  suites: SuiteCalls;
  answers: AnswerCalls;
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
    backup: new BackupCalls(workspace),
    watch: new WatchCalls(workspace),
    inbox: new InboxCalls(workspace),
    timeline: new TimelineCalls(workspace),
    monitors: new MonitorCalls(workspace),
    channels: new ChannelCalls(workspace),
    prometheus: new PrometheusCalls(workspace),
    tuning: new TuningCalls(workspace),
    replay: new ReplayCalls(workspace),
    rules: new RuleCalls(workspace),
    baselines: new BaselineCalls(workspace),
    comparison: new ComparisonCalls(workspace),
    suites: new SuiteCalls(workspace),
    answers: new AnswerCalls(),
    catalogue: new CatalogueCalls(workspace),
    check: new CheckCalls(workspace),
    endpoints: new EndpointCalls(workspace),
    episodes: new EpisodeCalls(workspace),
    imports: new ImportCalls(workspace),
    probes: new ProbeCalls(workspace),
    sample: new SampleCalls(workspace),
  };
}
