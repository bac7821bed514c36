import type { ReactNode } from 'react';
import type { Episode } from '../../core/episodes/columns';
import { TIME } from '../../core/episodes/fields';
import { columnLabel } from '../../core/episodes/shares';
import { formatValue } from '../kit/format';
import { withZone } from '../kit/time';
import { Table } from '../kit/Table';
import { EpisodeState } from './EpisodeValues';
import { ExactValue } from './ExactValue';

interface Props {
  label: string;
  columns: string[];
  /** Columns that are not shown. They still tell Waver's metrics from others of their name. */
  hidden?: RegExp;
  /** Whether values are shown as they are stored, rather than rounded. */
  exact?: boolean;
  /** The heading of the first column, and each row's cell in it. */
  lead: string;
  rows: {
    key: string | number;
    lead: ReactNode;
    values: Episode;
    prompt?: ReactNode;
    answer?: ReactNode;
    current?: boolean;
  }[];
}

export function EpisodeTable({ label, columns, hidden, exact, lead, rows }: Props): ReactNode {
  const hasState = columns.includes('ci_out') || columns.includes('fault');
  const hasPrompts = rows.some(({ prompt }) => prompt !== undefined);
  const hasAnswers = rows.some(({ answer }) => answer !== undefined);
  const shown = columns.filter((name) => !hidden?.test(name));
  const classOf = (name: string): string => (name === TIME ? '' : 'number');
  return (
    <Table label={label}>
      <thead>
        <tr>
          <th>{lead}</th>
          {hasPrompts && <th>Prompt</th>}
          {hasAnswers && <th>First answer</th>}
          {hasState && <th>State</th>}
          {shown.map((name) => (
            <th key={name} className={classOf(name)}>
              {name === TIME ? withZone('Time') : columnLabel(name, columns)}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ key, lead: cell, values, prompt, answer, current }) => (
          <tr key={key} aria-current={current}>
            <th scope="row">{cell}</th>
            {hasPrompts && <td className="prompt-cell truncate">{prompt}</td>}
            {hasAnswers && <td className="prompt-cell truncate">{answer}</td>}
            {hasState && (
              <td>
                <EpisodeState values={values} />
              </td>
            )}
            {shown.map((name) => {
              const value = Object.hasOwn(values, name) ? values[name] : undefined;
              return (
                <td key={name} className={`${classOf(name)} ${value ? '' : 'muted'}`}>
                  {exact ? (
                    <ExactValue column={name} {...{ value, columns }} />
                  ) : (
                    formatValue(name, value, columns)
                  )}
                </td>
              );
            })}
          </tr>
        ))}
      </tbody>
    </Table>
  );
}
