import type { ReactNode } from 'react';
import { formatCount } from '../../../core/text';
import type { InboxView } from '../../../workspace/timeline';
import { Disclosure } from '../../kit/Disclosure';
import { formatTime } from '../../kit/format';
import type { Act } from './actions';

const MARKED = {
  acknowledged: 'acknowledged',
  addressed: 'addressed',
  known: 'known to flap or be blind',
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
  const rows = [
    ...snoozed.map(({ ruleId, rule, until }) => ({
      key: ruleId,
      text: `${rule}: snoozed until ${formatTime(until)} UTC`,
      restore: () =>
        act(`Ended the snooze of ${rule}.`, (api) =>
          api.inbox.amend(ruleId, { snoozedUntil: undefined }),
        ),
    })),
    ...marks.map((mark) => {
      const name = mark.rule ? `${mark.rule} on ${mark.series}` : mark.series;
      return {
        key: `${mark.kind} ${mark.ruleId} ${mark.seriesId}`,
        text: `${name}: ${MARKED[mark.kind]}`,
        restore: () => act(`Restored ${name}.`, (api) => api.inbox.mark([], [mark])),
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
