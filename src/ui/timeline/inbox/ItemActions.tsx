import {
  BellOff,
  Check,
  CheckCheck,
  Ellipsis,
  FlaskConical,
  SlidersHorizontal,
  VolumeX,
} from 'lucide-react';
import type { ReactNode } from 'react';
import type { Item } from '../../../core/triage/items';
import { marksOn } from '../../../core/triage/marks';
import type { Mark } from '../../../io/storage/records/marks';
import type { Undo } from '../../../workspace/timeline';
import { Button, IconButton } from '../../kit/Button';
import { Menu, type MenuItem } from '../../kit/Menu';
import { go } from '../../shell/address';
import { tuneLink, type Act } from './actions';
import { nameOf, rulesOf, subjectOf } from './names';

const SNOOZES = [
  { hours: 1, label: 'an hour' },
  { hours: 24, label: 'a day' },
  { hours: 168, label: 'a week' },
];

/** A replayed item has no priority, and nothing to acknowledge or snooze. */
export function ItemActions({ item, act }: { item: Item; act: Act }): ReactNode {
  const { priority, members } = item;
  const name = nameOf(members);
  // Each rule is taken on the series where it fired first.
  const rules = members.filter(
    (one) => one === members.find(({ ruleId }) => ruleId === one.ruleId),
  );
  const isOne = rules.length === 1;
  const mark = (kind: Mark['kind'], done: string) => (): void =>
    act(done, (api) => api.inbox.mark(marksOn(kind, members)));

  const always: MenuItem[] = [
    ...rules.map((one) => ({
      label: isOne ? 'Tune this rule' : `Tune “${one.rule}”`,
      icon: SlidersHorizontal,
      onSelect: () => go(tuneLink(one)),
    })),
    { label: 'Mark as noise', icon: VolumeX, onSelect: mark('noise', `Marked ${name} as noise.`) },
    {
      label: 'Mark as a test series',
      icon: FlaskConical,
      onSelect: mark('test', `Marked ${subjectOf(members)} as a test series.`),
    },
  ];
  const live: MenuItem[] = [
    {
      label: 'Mark as addressed',
      icon: CheckCheck,
      onSelect: mark('addressed', `Marked ${name} as addressed.`),
    },
    ...always,
    ...SNOOZES.map(({ hours, label }) => ({
      label: `Snooze the ${isOne ? 'rule' : 'rules'} for ${label}`,
      icon: BellOff,
      onSelect: () =>
        act(
          `Snoozed ${rulesOf(members)} on ${item.sample ? 'the sample' : 'every series'} for ${label}.`,
          async (api) => {
            const undo: Undo[] = [];
            for (const { ruleId, seriesId } of rules)
              undo.push(await api.inbox.snooze(ruleId, seriesId, hours));
            return undo;
          },
        ),
    })),
  ];

  return (
    <>
      {priority && (
        <Button compact icon={Check} onClick={mark('acknowledged', `Acknowledged ${name}.`)}>
          Acknowledge
        </Button>
      )}
      <Menu items={priority ? live : always}>
        <IconButton compact icon={Ellipsis} label="More actions" />
      </Menu>
    </>
  );
}
