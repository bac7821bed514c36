import { ChevronDown, ChevronLeft, ChevronRight } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Pointers, Role } from '../../../core/formats/pointing/roles';
import type { ShownField } from '../../../core/formats/pointing/survey';
import { Button, IconButton } from '../../kit/Button';
import { Menu } from '../../kit/Menu';
import { ROLE_LABELS } from './RoleField';

interface RowProps {
  field: ShownField;
  roles: Role[];
  pointers: Pointers;
  onPoint: (changes: Pointers) => void;
}

function FieldRow({ field: { path, value }, roles, pointers, onPoint }: RowProps): ReactNode {
  const held = roles.filter((role) => pointers[role] === path);
  const release: Pointers = Object.fromEntries(held.map((role) => [role, undefined]));
  const items = roles.map((role) => ({
    label: ROLE_LABELS[role],
    onSelect: () => onPoint({ ...release, [role]: path }),
  }));
  if (held.length > 0) items.push({ label: 'Do not use', onSelect: () => onPoint(release) });
  const use = held.map((role) => ROLE_LABELS[role]).join(', ') || 'Use as';
  return (
    <li data-used={held.length > 0}>
      <code>{path}</code>
      <span className={value ? undefined : 'muted'}>{value || 'empty'}</span>
      <Menu items={items}>
        <Button
          compact
          variant={held.length > 0 ? 'plain' : 'quiet'}
          aria-label={`${path}: ${use}`}
        >
          {use}
          <ChevronDown aria-hidden />
        </Button>
      </Menu>
    </li>
  );
}

/** Shows one record at a time, with each field's path, its value and a menu of what it may be. */
export function RecordTable({
  records,
  ...row
}: Omit<RowProps, 'field'> & { records: ShownField[][] }): ReactNode {
  const [wanted, setWanted] = useState(0);
  const index = Math.min(wanted, records.length - 1);
  // The arrows go round, since a button that became disabled would drop the keyboard's focus.
  const step = (by: number): void => setWanted((index + by + records.length) % records.length);
  const title = `Record ${index + 1}`;
  return (
    <div className="import-record">
      <div className="row spread">
        <strong className="small" aria-live="polite">
          {title}
        </strong>
        {records.length > 1 && (
          <div className="row">
            <IconButton
              compact
              icon={ChevronLeft}
              label="Previous record"
              onClick={() => step(-1)}
            />
            <IconButton compact icon={ChevronRight} label="Next record" onClick={() => step(1)} />
          </div>
        )}
      </div>
      <ul className="plain-list" aria-label={title}>
        {records[index]!.map((field) => (
          <FieldRow key={field.path} field={field} {...row} />
        ))}
      </ul>
    </div>
  );
}
