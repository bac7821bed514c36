import { useState, type ReactNode } from 'react';
import type { FieldTally, ValueTally } from '../../../../core/agreement/data';
import type { FieldRule } from '../../../../core/agreement/field-rules';
import type { MethodId } from '../../../../core/agreement/methods';
import { formatCount, formatList, messageOf, plural, shorten } from '../../../../core/text';
import { Badge, type Tone } from '../../../kit/Badge';
import { Button } from '../../../kit/Button';
import { Notice } from '../../../kit/Notice';
import { Table } from '../../../kit/Table';
import { useStateFor } from '../../../kit/use-state-for';
import { Tolerance } from './Tolerance';

/** Sets or takes out a field's rule. It may resolve to a sentence on where the rule is kept. */
export type KeepRule = (name: string, rule: FieldRule | undefined) => Promise<string | undefined>;

const UNFOLDED_ROWS = 8;
const VALUES_SHOWN = 3;
const VALUE_IN_FINDING = 40;

const nameOf = ({ path, fixed }: FieldTally): string => (fixed ? path.slice(1, -1) : path);

function findingOf(fields: FieldTally[]): string {
  const [first, ...others] = fields.filter(({ state }) => state === 'differs');
  if (!first) {
    const open = fields.find(({ state }) => state === 'open');
    return open
      ? `${nameOf(open)} is worded in several ways. The other fields that count agree.`
      : 'No field that counts varies.';
  }
  const listed = first.values.slice(0, VALUES_SHOWN);
  // A count needs a sign after a number, or "0.9 3" would read as one value.
  const times = listed.some(({ text = '' }) => /\d/.test(text)) ? '×' : '';
  const values = listed.map(
    ({ text = 'missing', answers }) =>
      `${shorten(text, VALUE_IN_FINDING)} ${times}${answers.length}`,
  );
  const unlisted = first.values.length - values.length;
  const rest =
    others.length > VALUES_SHOWN
      ? plural(others.length, 'other field')
      : formatList(others.map(nameOf));
  return `${first.fixed ? 'The ' : ''}${nameOf(first)} varies: ${values.join(', ')}${unlisted > 0 ? ` and ${unlisted} more` : ''}.${others.length > 0 ? ` So ${others.length > 1 ? 'do' : 'does'} ${rest}.` : ''}`;
}

function statusOf({ state, role, rule }: FieldTally): [string, Tone] {
  if (state === 'differs') return ['Varies', 'flip'];
  if (state === 'open') return ['Reworded', 'neutral'];
  if (role === 'ignored') return ['Ignored', 'neutral'];
  if (role === 'explains') return ['Not counted', 'neutral'];
  if (state === 'steady') return ['Steady', 'stable'];
  if (typeof rule === 'number') return ['Within tolerance', 'stable'];
  return role === 'text' ? ['Counts if it conflicts', 'neutral'] : ['Same answer', 'stable'];
}

function Values({ values }: { values: ValueTally[] }): ReactNode {
  const [isOpen, open] = useState(false);
  const isWordy = values.some(({ text = '' }) => text.length > VALUE_IN_FINDING);
  const shown = isOpen ? values : values.slice(0, isWordy ? VALUES_SHOWN - 1 : 2 * VALUES_SHOWN);
  return (
    <ul className="plain-list field-values">
      {shown.map(({ text, answers }, index) => (
        <li key={index}>
          {text === undefined ? <em>missing</em> : <bdi>{text}</bdi>}{' '}
          <span className="muted figure">×{answers.length}</span>
        </li>
      ))}
      {shown.length < values.length && (
        <li className="field-values-more">
          <Button compact variant="quiet" onClick={() => open(true)}>
            {values.length - shown.length} more
          </Button>
        </li>
      )}
    </ul>
  );
}

function RuleButtons({
  field,
  set,
}: {
  field: FieldTally;
  set: (rule: FieldRule | undefined) => void;
}): ReactNode {
  const { path, role, rule, state, spread } = field;
  // The second half of a double click would hit the button that has taken the first one's place.
  const button = (label: string, name: string, next: FieldRule | undefined): ReactNode => (
    <Button compact aria-label={name} onClick={({ detail }) => detail < 2 && set(next)}>
      {label}
    </Button>
  );
  const isCounted = role !== 'explains' && role !== 'text';
  // The rounding hides the error of binary fractions, as in 0.9 less 0.7.
  const tolerance = spread && Number(spread.toPrecision(12));
  return (
    <div className="row">
      {typeof rule === 'number' && <Tolerance key={rule} path={path} value={rule} onChange={set} />}
      {rule !== undefined && button('Reset', `Reset the rule for ${path}`, undefined)}
      {rule === undefined && state === 'differs' && tolerance
        ? button(`Allow ±${tolerance}`, `Allow ±${tolerance} in ${path}`, tolerance)
        : null}
      {rule === undefined && !isCounted && button('Count', `Count ${path}`, 'compare')}
      {rule === undefined && role !== 'explains' && button('Ignore', `Ignore ${path}`, 'ignore')}
    </div>
  );
}

interface Props {
  fields: FieldTally[];
  total: number;
  method: MethodId;
  keepRule: KeepRule;
}

export function FieldTable({ fields, total, method, keepRule }: Props): ReactNode {
  const [showsAll, showAll] = useState(false);
  const [outcome, setOutcome] = useState<{ busy?: boolean; kept?: string; error?: string }>({});
  // A click changes a field's state, and its row must not slide from under the pointer.
  const paths = fields.map(({ path }) => path);
  const [order, holdOrder] = useStateFor<string[]>(paths.toSorted(), paths);
  const rows = fields.toSorted((a, b) => order.indexOf(a.path) - order.indexOf(b.path));
  const shown = showsAll || rows.length <= UNFOLDED_ROWS + 1 ? rows : rows.slice(0, UNFOLDED_ROWS);
  const takesRules = method === 'answer' || method === 'meaning';

  const set = (field: FieldTally, rule: FieldRule | undefined): void => {
    if (outcome.busy) return;
    holdOrder(order);
    setOutcome({ ...outcome, busy: true });
    keepRule(field.ruleName ?? field.name, rule).then(
      (kept) => setOutcome({ kept }),
      (error: unknown) => setOutcome({ error: messageOf(error) }),
    );
  };

  return (
    <>
      <p className="varies-finding">{findingOf(fields)}</p>
      <Table label="Fields">
        <thead>
          <tr>
            <th scope="col">Field</th>
            <th scope="col">Values</th>
            <th scope="col">Finding</th>
            {takesRules && <th scope="col">Rule</th>}
          </tr>
        </thead>
        <tbody aria-busy={outcome.busy}>
          {shown.map((field) => {
            const [status, tone] = statusOf(field);
            return (
              <tr key={field.path}>
                <th scope="row" className="wrap">
                  {field.fixed ? (
                    <em>{nameOf(field)}</em>
                  ) : (
                    <code>{shorten(field.path, 2 * VALUE_IN_FINDING)}</code>
                  )}
                </th>
                <td className="wrap">
                  <Values values={field.values} />
                </td>
                <td>
                  <Badge tone={tone}>{status}</Badge>
                </td>
                {takesRules && (
                  <td>
                    {!field.fixed && <RuleButtons field={field} set={(rule) => set(field, rule)} />}
                  </td>
                )}
              </tr>
            );
          })}
        </tbody>
      </Table>
      {shown.length < rows.length && (
        <div>
          <Button compact variant="quiet" onClick={() => showAll(true)}>
            Show {plural(rows.length - shown.length, 'more field')}
          </Button>
        </div>
      )}
      {showsAll && total > rows.length && (
        <p className="muted small">
          The first {formatCount(rows.length)} of {plural(total, 'field')} are listed. The rest are
          compared too.
        </p>
      )}
      {!takesRules && (
        <p className="muted small">
          The verdict above is by another method, which does not read fields.
        </p>
      )}
      <p className="muted small" role="status">
        {outcome.busy ? 'Scoring again…' : outcome.kept}
      </p>
      {outcome.error && <Notice tone="critical">{outcome.error}</Notice>}
    </>
  );
}
