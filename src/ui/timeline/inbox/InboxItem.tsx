import {
  BellOff,
  Check,
  CheckCheck,
  Ellipsis,
  FlaskConical,
  SlidersHorizontal,
  VolumeX,
} from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { formatCount, plural } from '../../../core/text';
import type { Item } from '../../../core/triage/assess';
import type { Firing } from '../../../core/triage/history';
import type { Mark } from '../../../io/storage/records/marks';
import { Badge, StatusBadge } from '../../kit/Badge';
import { Button, IconButton, LinkButton } from '../../kit/Button';
import { Menu, type MenuItem } from '../../kit/Menu';
import { go, href } from '../../shell/address';
import { markOf, tuneLink, type Act } from './actions';
import { notesOf, reasonsOf, startOf } from './words';

const SNOOZES = [
  { hours: 1, label: 'an hour' },
  { hours: 24, label: 'a day' },
  { hours: 168, label: 'a week' },
];

interface Props {
  item: Item;
  datasetId: string | undefined;
  act: Act;
}

export function InboxItem({ item, datasetId, act }: Props): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  const { priority, ruleId, seriesId, evidence, count, worst } = item;
  const name = `${item.rule} on ${item.series}`;
  const linkTo = ({ id, from }: Firing): string =>
    href(
      'timeline',
      id ? { firing: id } : { dataset: datasetId, rule: ruleId, series: seriesId, episode: from },
    );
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
    <li className="inbox-item" aria-label={name}>
      <div className="inbox-title">
        {priority ? (
          <Badge tone={priority === 1 ? 'critical' : 'warn'}>P{priority}</Badge>
        ) : (
          <StatusBadge status={item.factors.size.critical ? 'critical' : 'warn'} />
        )}
        <span>
          <strong>{item.rule}</strong> <span className="muted">on</span> {item.series}
        </span>
        <span className="muted small">from {startOf(worst)}</span>
        {count > 1 && (
          <button
            type="button"
            className="link-button small"
            aria-expanded={showsAll}
            onClick={() => setShowsAll(!showsAll)}
          >
            worst of {plural(count, 'firing')}
          </button>
        )}
        {notesOf(item).map((note) => (
          <Badge key={note}>{note}</Badge>
        ))}
      </div>
      <dl className="inbox-reasons small">
        {reasonsOf(item).map(({ factor, weight, text }) => (
          <div key={factor}>
            <dt title={`${factor}: weighs ${weight.toFixed(2)} of 1 in the ranking`}>
              <span className="visually-hidden">{factor}</span>
              <span style={{ width: `${weight * 100}%` }} />
            </dt>
            <dd>{text}</dd>
          </div>
        ))}
      </dl>
      <div className="inbox-actions">
        <LinkButton compact variant="quiet" href={linkTo(worst)}>
          Evidence
        </LinkButton>
        {priority && (
          <Button compact icon={Check} onClick={mark('acknowledged', `Acknowledged ${name}.`)}>
            Acknowledge
          </Button>
        )}
        <Menu items={priority ? live : always}>
          <IconButton compact icon={Ellipsis} label="More actions" />
        </Menu>
      </div>
      {showsAll && (
        <p className="inbox-evidence small">
          {count > evidence.length && (
            <span className="muted">The latest {formatCount(evidence.length)}:</span>
          )}
          {evidence.map((firing) => (
            <a key={firing.from} href={linkTo(firing)}>
              {startOf(firing)}
            </a>
          ))}
        </p>
      )}
    </li>
  );
}
