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
import type { Item } from '../../../core/triage/assess';
import type { Mark } from '../../../io/storage/records/marks';
import { Button, IconButton } from '../../kit/Button';
import { Menu, type MenuItem } from '../../kit/Menu';
import { go } from '../../shell/address';
import { markOf, tuneLink, type Act } from './actions';
import { nameOf } from './item-words';

const SNOOZES = [
  { hours: 1, label: 'an hour' },
  { hours: 24, label: 'a day' },
  { hours: 168, label: 'a week' },
];

/** A replayed item has no priority, and nothing to acknowledge or snooze. */
export function ItemActions({ item, act }: { item: Item; act: Act }): ReactNode {
  const { priority, ruleId, seriesId } = item;
  const name = nameOf(item);
  const mark = (kind: Mark['kind'], done: string) => (): void =>
    act(done, (api) => api.inbox.mark([markOf(kind, item)]));

  const always: MenuItem[] = [
    { label: 'Tune this rule', icon: SlidersHorizontal, onSelect: () => go(tuneLink(item)) },
    { label: 'Mark as noise', icon: VolumeX, onSelect: mark('noise', `Marked ${name} as noise.`) },
    {
      label: 'Mark as a test series',
      icon: FlaskConical,
      onSelect: mark('test', `Marked ${item.series} as a test series.`),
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
      label: `Snooze the rule for ${label}`,
      icon: BellOff,
      onSelect: () =>
        act(`Snoozed ${item.rule} on every series for ${label}.`, (api) =>
          api.inbox.snooze(ruleId, seriesId, hours),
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
