import { Repeat } from 'lucide-react';
import type { ReactNode } from 'react';
import { runsPerDay } from '../../core/probes/schedule';
import { formatCount, formatList, plural, shorten } from '../../core/text';
import type { Burden, Edit, EditEffect } from '../../workspace/monitors';
import { useQuery } from '../data/use-query';
import { Notice } from '../kit/Notice';

const MOST_NAMED = 3;
const LONGEST_NAME = 40;

function monitorsInWords(names: readonly string[]): string {
  if (names.length > MOST_NAMED) return plural(names.length, 'monitor');
  const quoted = formatList(names.map((name) => `“${shorten(name, LONGEST_NAME)}”`));
  return `The ${names.length === 1 ? 'monitor' : 'monitors'} ${quoted}`;
}

function costInWords({ name, before, after, everyMs, dailyCap }: Burden): string {
  const runs = runsPerDay(everyMs);
  const covered = Math.floor(dailyCap / after);
  const rise = `${monitorsInWords([name])} will send ${plural(after, 'request')} a run${before > 0 ? ` instead of ${formatCount(before)}` : ''}.`;
  const cap = `Its daily cap of ${formatCount(dailyCap)}`;
  if (covered === 0)
    return `${rise} ${cap} would not cover one run, so it will wait until you raise it.`;
  if (covered >= runs) return `${rise} ${cap} still covers ${plural(runs, 'run')} a day.`;
  return `${rise} ${cap} then covers ${formatCount(covered)} of its ${plural(runs, 'run')} a day.`;
}

function burdenInWords(burden: Burden): (string | false)[] {
  const { name, before, after, keys } = burden;
  const isDearer = after > before;
  return [
    isDearer && costInWords(burden),
    keys.length > 0 &&
      `${isDearer ? 'It' : monitorsInWords([name])} will also need a key that is not remembered, for ${formatList(keys)}. While no open tab has that key, the whole monitor stops.`,
  ];
}

function effectInWords(
  { moved, stopped, burdens, doubled, series, firings }: EditEffect,
  edit: Edit,
): string {
  const isOwn = edit.collection === 'monitors';
  const sentences = [
    moved.length > 0 &&
      `${isOwn ? 'It' : monitorsInWords(moved)} will move to other series, so this edit will not show as a change in the answers.`,
    stopped.length > 0 && !isOwn && `${monitorsInWords(stopped)} will stop.`,
    ...burdens.flatMap(burdenInWords),
    doubled.length > 0 &&
      !isOwn &&
      `${plural(doubled.length, 'monitor')} will feed the same series, so each asks what another already does. Edit or remove one under Monitors.`,
    series > 0 && !isOwn && `${plural(series, 'series', 'series')} will stay without a monitor.`,
    firings > 0 && `${plural(firings, 'open firing')} will end as stopped, not as recovered.`,
  ];
  return sentences.filter(Boolean).join(' ');
}

/** Says, before an edit or a deletion is saved, what it would do to the monitors and their series. */
export function EditNotice({ edit }: { edit: Edit }): ReactNode {
  const { data: effect } = useQuery(edit, (api) => api.monitors.effectOf(edit));
  const words = effect && effectInWords(effect, edit);
  if (!words) return null;
  return (
    <div role="status">
      <Notice tone="warn" icon={Repeat}>
        {words}
      </Notice>
    </div>
  );
}
