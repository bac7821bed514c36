import { formatCount, plural } from '../../../core/text';
import type { LeftOut, Omission } from '../../../core/triage/assess';
import type { InboxView } from '../../../workspace/timeline';
import { formatTime } from '../../kit/time';
import { listOf } from './names';

const OMISSIONS: Record<Omission, (count: number) => string> = {
  snoozed: (count) => `${formatCount(count)} snoozed`,
  disabled: (count) => `${formatCount(count)} of a disabled or deleted rule`,
  delivered: (count) => `${formatCount(count)} delivered and resolved`,
  marginal: (count) => `${formatCount(count)} marginal`,
  flap: (count) => plural(count, 'lone brief firing'),
  gap: (count) => plural(count, 'lone stretch not judged', 'lone stretches not judged'),
  acknowledged: (count) => `${formatCount(count)} acknowledged`,
  addressed: (count) => `${formatCount(count)} addressed`,
  noise: (count) => `${formatCount(count)} marked as noise`,
  test: (count) => `${formatCount(count)} on a test series`,
};

export function leftOutOf(leftOut: LeftOut): string {
  return (Object.keys(OMISSIONS) as Omission[])
    .flatMap((reason) => (leftOut[reason] ? OMISSIONS[reason](leftOut[reason]) : []))
    .join(', ');
}

/** Words the item of the monitors that stopped for one reason. */
export function stopWordsOf(
  monitors: InboxView['stopped'][number],
): Record<'title' | 'names' | 'since' | 'reason', string> {
  const { length } = monitors;
  return {
    title:
      length === 1 ? 'A monitor is not running' : `${formatCount(length)} monitors are not running`,
    names: listOf(monitors.map(({ name }) => name)),
    since: formatTime(Math.min(...monitors.map(({ since }) => since)), 'minute'),
    reason: monitors[0]!.reason,
  };
}

/** Says why the inbox may be missing firings, if it may. */
export function blindSpotOf({ idle, unassessed, storageFull }: InboxView): string | undefined {
  if (storageFull) return 'Storage is full, so new runs and firings are not recorded';
  if (idle > 0) return `${plural(idle, 'series is', 'series are')} not being monitored`;
  if (unassessed === 0) return undefined;
  return `${plural(unassessed, 'series has', 'series have')} answers that cannot be assessed`;
}

/** Words an empty inbox, which is good news only if something was being watched. */
export function emptinessOf(view: InboxView, isLive: boolean): string {
  const { watched, storageFull } = view;
  const blindSpot = blindSpotOf(view);
  if (blindSpot) return storageFull ? blindSpot : `No missed firing, but ${blindSpot}`;
  if (isLive) return watched > 0 ? 'Nothing missed' : 'Nothing is being watched';
  return watched > 0 ? 'No firing stands out' : 'No rule covers this dataset';
}
