import { BackupCalls } from './backup';
import { ChangeCalls } from './changes';
import { CatalogueCalls, CheckCalls, EpisodeCalls, ImportCalls } from './series';
import { AnswerCalls, BaselineCalls, EndpointCalls, FieldRuleCalls, ProbeCalls } from './probes';
import { SuiteFileCalls } from './suite-files';
import { InputCalls } from './inputs';
import { SampleCalls } from './sample';
import { ComparisonCalls } from './comparisons';
import { SuiteCalls } from './suites';
import { PrometheusCalls, ReplayCalls, RuleCalls, TuningCalls } from './rules';
import { ChannelCalls } from './outbox';
import { ModelCalls } from './models';
import { MonitorCalls } from './monitors';
import { InboxCalls, TimelineCalls } from './timeline';
import { WatchCalls } from './alerts';
import { OverviewCalls } from './overview';
import { RecordedCalls } from './recorded-runs';
import { RetentionCalls } from './retention';
import type { Workspace } from './workspace';

/** One class of calls per feature. */
export interface Api {
  overview: OverviewCalls;
  backup: BackupCalls;
  retention: RetentionCalls;
  watch: WatchCalls;
  inbox: InboxCalls;
  timeline: TimelineCalls;
  models: ModelCalls;
  monitors: MonitorCalls;
  channels: ChannelCalls;
  prometheus: PrometheusCalls;
  tuning: TuningCalls;
  replay: ReplayCalls;
  rules: RuleCalls;
  baselines: BaselineCalls;
  comparison: ComparisonCalls;
  suites: SuiteCalls;
  suiteFiles: SuiteFileCalls;
  answers: AnswerCalls;
  catalogue: CatalogueCalls;
  changes: ChangeCalls;
  check: CheckCalls;
  endpoints: EndpointCalls;
  episodes: EpisodeCalls;
  fieldRules: FieldRuleCalls;
  imports: ImportCalls;
  inputs: InputCalls;
  probes: ProbeCalls;
  recorded: RecordedCalls;
  sample: SampleCalls;
}

export function createApi(workspace: Workspace): Api {
  const inbox = new InboxCalls(workspace);
  const monitors = new MonitorCalls(workspace);
  const channels = new ChannelCalls(workspace);
  return {
    overview: new OverviewCalls(workspace, { inbox, monitors, channels }),
    backup: new BackupCalls(workspace),
    retention: new RetentionCalls(workspace),
    watch: new WatchCalls(workspace),
    inbox,
    timeline: new TimelineCalls(workspace),
    models: new ModelCalls(workspace),
    monitors,
    channels,
    prometheus: new PrometheusCalls(workspace),
    tuning: new TuningCalls(workspace),
    replay: new ReplayCalls(workspace),
    rules: new RuleCalls(workspace),
    baselines: new BaselineCalls(workspace),
    comparison: new ComparisonCalls(workspace),
    suites: new SuiteCalls(workspace),
    suiteFiles: new SuiteFileCalls(workspace),
    answers: new AnswerCalls(workspace),
    catalogue: new CatalogueCalls(workspace),
    changes: new ChangeCalls(workspace),
    check: new CheckCalls(workspace),
    endpoints: new EndpointCalls(workspace),
    episodes: new EpisodeCalls(workspace),
    fieldRules: new FieldRuleCalls(workspace),
    imports: new ImportCalls(workspace),
    inputs: new InputCalls(),
    probes: new ProbeCalls(workspace),
    recorded: new RecordedCalls(workspace),
    sample: new SampleCalls(workspace),
  };
}
