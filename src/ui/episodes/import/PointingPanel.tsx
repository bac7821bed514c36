import { Lightbulb } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import {
  ANSWER_ROLES,
  NO_POINTERS,
  OUTERMOST,
  ROLE_NAMES,
  rolesIn,
  type Pointers,
  type Role,
} from '../../../core/formats/pointing/roles';
import type { Survey } from '../../../core/formats/pointing/survey';
import type { ImportChoices } from '../../../core/formats/types';
import { useCalculation } from '../../data/use-query';
import { Button } from '../../kit/Button';
import { Segmented, SelectField } from '../../kit/Field';
import { Notice } from '../../kit/Notice';
import { RecordTable } from './RecordTable';
import { ROLE_LABELS, RoleField } from './RoleField';

type Kind = 'answers' | 'values';

const KINDS = [
  { value: 'answers', label: 'Answers' },
  { value: 'values', label: 'Values' },
] as const;

const ROLES_OF: Record<Kind, Role[]> = {
  answers: ROLE_NAMES.filter((role) => role !== 'valueField'),
  values: ROLE_NAMES.filter((role) => !ANSWER_ROLES.includes(role)),
};

function kindOf(pointers: Pointers): Kind | undefined {
  if (pointers.valueField !== undefined) return 'values';
  return rolesIn(pointers).some((role) => ANSWER_ROLES.includes(role)) ? 'answers' : undefined;
}

function without(roles: Role[]): Pointers {
  return Object.fromEntries(roles.map((role) => [role, undefined]));
}

interface Props {
  choices: ImportChoices;
  onChange: (choices: ImportChoices) => void;
}

function Pointing({ survey, choices, onChange }: Props & { survey: Survey }): ReactNode {
  const { lists, list, records, fields, suggested } = survey;
  const [chosenKind, setChosenKind] = useState<Kind>();
  const kind = kindOf(choices) ?? chosenKind ?? kindOf(suggested) ?? 'answers';
  const roles = ROLES_OF[kind];
  const isPointed = rolesIn(choices).length > 0;
  const point = (changes: ImportChoices): void => {
    setChosenKind(kind);
    const next = { ...choices, ...changes };
    // The paths are those of the records on screen, so the place of these is a choice as well.
    const needsList = list !== OUTERMOST && rolesIn(next).length > 0;
    onChange(needsList ? { ...next, jsonPath: next.jsonPath ?? list } : next);
  };
  const changeKind = (next: Kind): void => {
    point(without(roles.filter((role) => !ROLES_OF[next].includes(role))));
    setChosenKind(next);
  };
  const isSuggested = kindOf(suggested) === kind;
  return (
    <div className="stack">
      <div className="row spread">
        <Segmented label="The records hold" value={kind} options={KINDS} onChange={changeKind} />
        {lists.length > 1 && (
          <SelectField
            inline
            label="Records in"
            value={list}
            options={[...new Set([...lists, list])].map((path) => ({
              value: path,
              label: path === OUTERMOST ? 'At the top' : path,
            }))}
            onChange={(path) => point({ jsonPath: path })}
          />
        )}
      </div>
      {(isSuggested || isPointed) && (
        // One button serves both ways, so that it keeps the focus when it is pressed.
        <Notice
          icon={isPointed ? undefined : Lightbulb}
          action={
            <Button
              compact
              variant={isPointed ? 'plain' : 'primary'}
              onClick={() => point(isPointed ? NO_POINTERS : suggested)}
            >
              {isPointed ? 'Clear the fields' : 'Use these fields'}
            </Button>
          }
        >
          {isPointed ? (
            'The records are read by the fields below, whatever their format.'
          ) : (
            <ul className="plain-list import-suggested" aria-label="Likely fields">
              {rolesIn(suggested).map((role) => (
                <li key={role}>
                  <span className="muted">{ROLE_LABELS[role]}</span> <code>{suggested[role]}</code>
                </li>
              ))}
            </ul>
          )}
        </Notice>
      )}
      <div className="fields import-roles">
        {roles.map((role) => (
          <RoleField
            key={role}
            role={role}
            path={choices[role]}
            fields={fields}
            onChange={(path) => point({ [role]: path })}
          />
        ))}
      </div>
      {records.length > 0 ? (
        <RecordTable records={records} roles={roles} pointers={choices} onPoint={point} />
      ) : (
        <p className="muted">There are no records at that path.</p>
      )}
    </div>
  );
}

/** Shows the records of an input, and lets the user say which field is which. */
export function PointingPanel({ blob, choices, onChange }: Props & { blob: Blob }): ReactNode {
  const { jsonPath } = choices;
  const input = useMemo(() => ({ blob, jsonPath }), [blob, jsonPath]);
  const { data, error, pending } = useCalculation(input, (api, { blob, jsonPath }) =>
    api.inputs.survey(blob, { jsonPath }),
  );
  if (error) return <p className="field-error">{error}</p>;
  if (data) return <Pointing survey={data} choices={choices} onChange={onChange} />;
  return (
    <p className="muted">
      {pending
        ? 'Looking for records…'
        : 'There are no records to show. Pointing takes a table with a header row, or JSON objects.'}
    </p>
  );
}
