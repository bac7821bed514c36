/** What the rules have raised, as the lanes, the inbox and the evidence of a firing. */
export type { Evidence, FiringDetails } from './evidence';
export { InboxCalls, type InboxView, type Undo } from './inbox-calls';
export { assessLive } from './inbox-histories';
export { namesOf } from './names';
export {
  TimelineCalls,
  type FiringAddress,
  type LaneView,
  type TimelineOutline,
  type TimelineSelection,
  type TimelineView,
} from './timeline-calls';
