/** Saved rules: editing them, and replaying and tuning them on stored series. */
export { amendRule, isOnSample } from './amending';
export { loadFrame, namedSeries } from './frames';
export type { ImportStep, OnDuplicate } from './import-plan';
export type { Addition } from './incidents';
export { isLive, isMonitored, makeLive, withLiveness } from './liveness';
export { PrometheusCalls } from './prometheus-calls';
export {
  ReplayCalls,
  type DrawnLines,
  type PlotData,
  type ReplayView,
  type Standing,
} from './replay-calls';
export { replaySeries } from './replays';
export { RuleCalls, type StarterOffer } from './rule-calls';
export { followRename, putVersion, savedRules } from './saved-rules';
export type { RuleStatus } from './statuses';
export { TuningCalls } from './tuning-calls';
