import type { ReactNode } from 'react';
import { formatCount, plural } from '../../../core/text';
import type { RecordedOutline, RunOption } from '../../../workspace/recorded-runs';
import { SelectField } from '../../kit/Field';
import { formatTime } from '../../kit/time';
import { setParams, type Params } from '../../shell/address';

/** Shows another grid. The filter and the search stay, but the page and the open cell do not. */
export function showOther(changes: Params): void {
  setParams({ from: undefined, cell: undefined, ...changes });
}

export function partInWords({ start, end }: RecordedOutline['parts'][number]): string {
  return `${formatCount(start + 1)} to ${formatCount(end)}`;
}

function runInWords({ number, time, prompts }: RunOption): string {
  const when = time === undefined ? [] : [formatTime(time)];
  return [formatCount(number), ...when, plural(prompts, 'prompt')].join(' · ');
}

const numbered = (labels: string[]): { value: string; label: string }[] =>
  labels.map((label, index) => ({ value: String(index + 1), label }));

/** The choice of run and, where one grid cannot hold it all, of its models and its prompts. */
export function RecordedChoices({ outline }: { outline: RecordedOutline }): ReactNode {
  const { choice, runs, groups, parts } = outline;
  const { run, group } = choice;
  if ([runs, groups, parts].every(({ length }) => length === 1)) return null;
  return (
    <div className="row">
      {runs.length > 1 && (
        <SelectField
          inline
          label="Run"
          value={String(run)}
          options={runs.map((each) => ({ value: String(each.number), label: runInWords(each) }))}
          onChange={(next) =>
            showOther({ run: next, group: undefined, part: undefined, compared: undefined })
          }
        />
      )}
      {groups.length > 1 && (
        <SelectField
          inline
          label="Models"
          value={String(group)}
          options={numbered(
            groups.map((names) => [...new Set([names[0], names.at(-1)])].join(' to ')),
          )}
          onChange={(next) => showOther({ run, group: next, part: undefined })}
        />
      )}
      {parts.length > 1 && (
        <SelectField
          inline
          label="Prompts"
          value={String(choice.part)}
          options={numbered(parts.map(partInWords))}
          onChange={(part) => showOther({ run, part })}
        />
      )}
    </div>
  );
}
