import type { ReactNode } from 'react';
import { groupBy } from '../../../core/group-by';
import { formatCount } from '../../../core/text';
import type { InboxView } from '../../../workspace/timeline';
import { Disclosure } from '../../kit/Disclosure';
import { formatTime } from '../../kit/time';
import type { Act } from './actions';
import { nameOf } from './names';

const MARKED = {
  acknowledged: 'acknowledged',
  addressed: 'addressed',
  known: 'known to fire on and off or be unable to judge',
  noise: 'noise',
  test: 'a test series',
};

/** Every mark and snooze that is in force, so that any can be taken back later. */
export function SetAside({
  view: { marks, snoozed },
  act,
}: {
  view: InboxView;
  act: Act;
}): ReactNode {
  const byItem = groupBy(
    marks,
    (mark) => `${mark.kind} ${mark.item ?? `${mark.ruleId} ${mark.seriesId}`}`,
  );
  const rows = [
    ...snoozed.map(({ ruleId, rule, until, seriesIds, sample }) => ({
      key: `${ruleId} ${sample}`,
      text: `${rule}: snoozed ${sample ? 'on the sample ' : ''}until ${formatTime(until)}`,
      restore: () =>
        act(`Ended the snooze of ${rule}.`, (api) =>
          api.inbox.amend(ruleId, { snoozedUntil: undefined }, sample ? seriesIds : []),
        ),
    })),
    ...[...byItem].map(([key, group]) => {
      const name = nameOf(group);
      return {
        key,
        text: `${name}: ${MARKED[group[0]!.kind]}`,
        restore: () => act(`Restored ${name}.`, (api) => api.inbox.mark([], group)),
      };
    }),
  ];
  if (rows.length === 0) return null;
  return (
    <Disclosure summary={`Set aside (${formatCount(rows.length)})`}>
      <ul className="plain-list stack tight">
        {rows.map(({ key, text, restore }) => (
          <li key={key} className="row">
            {text}
            <button
              type="button"
              className="link-button"
              aria-label={`Restore ${text}`}
              onClick={restore}
            >
              Restore
            </button>
          </li>
        ))}
      </ul>
    </Disclosure>
  );
}
