import { Repeat } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatList, plural, shorten } from '../../core/text';
import type { Edit, EditEffect } from '../../workspace/monitors';
import { useQuery } from '../data/use-query';
import { Notice } from '../kit/Notice';

const MOST_NAMED = 3;
const LONGEST_NAME = 40;

function monitorsInWords(names: readonly string[]): string {
  if (names.length > MOST_NAMED) return plural(names.length, 'monitor');
  const quoted = formatList(names.map((name) => `“${shorten(name, LONGEST_NAME)}”`));
  return `The ${names.length === 1 ? 'monitor' : 'monitors'} ${quoted}`;
}

function effectInWords(
  { moved, stopped, overCap, series, firings }: EditEffect,
  edit: Edit,
): string {
  const isOwn = edit.collection === 'monitors';
  const sentences = [
    moved.length > 0 &&
      `${isOwn ? 'It' : monitorsInWords(moved)} will move to other series, so this edit will not show as a change in the answers.`,
    stopped.length > 0 && !isOwn && `${monitorsInWords(stopped)} will stop.`,
    overCap &&
      `${monitorsInWords(overCap)} will wait until you raise the daily cap, which would not cover one run.`,
    series > 0 && !isOwn && `${plural(series, 'series', 'series')} will stay without a monitor.`,
    firings > 0 && `${plural(firings, 'open firing')} will end as stopped, not as recovered.`,
  ];
  return sentences.filter(Boolean).join(' ');
}

/** Says, before an edit or a deletion is saved, which series it would leave without a monitor. */
export function EditNotice({ edit, className }: { edit: Edit; className?: string }): ReactNode {
  const { data: effect } = useQuery(edit, (api) => api.monitors.effectOf(edit));
  const words = effect && effectInWords(effect, edit);
  if (!words) return null;
  return (
    <div role="status" className={className}>
      <Notice tone="warn" icon={Repeat}>
        {words}
      </Notice>
    </div>
  );
}
