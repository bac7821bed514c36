import { lazy, Suspense, useId, useRef, type ReactNode } from 'react';
import { sayNoun } from '../../../core/episodes/words';
import type { TextFix, Problem } from '../../../core/rules/language/tree';
import { useNoun } from '../../data/episode-noun';
import { Button } from '../../kit/Button';
import { TONE_ICONS } from '../../kit/Notice';
import { FIELD_LABELS } from '../field-wording';
import type { Editing } from './editing';

const CodeInput = lazy(() => import('./CodeInput'));

const MOST_PROBLEMS = 3;

interface Props extends Editing {
  field: 'when' | 'clearWhen' | 'criticalWhen';
  placeholder?: string;
  /** A control that is shown beside the expression. */
  aside?: ReactNode;
}

function placeIn(text: string, { from }: Problem): string {
  const lines = text.slice(0, from).split('\n');
  const column = (lines.at(-1)?.length ?? 0) + 1;
  return text.includes('\n') ? `Line ${lines.length}, column ${column}` : `Column ${column}`;
}

export function ExpressionField(props: Props): ReactNode {
  const { field, placeholder, aside, rule, scope, onChange } = props;
  const noun = useNoun();
  const notesId = useId();
  const box = useRef<HTMLDivElement>(null);
  const text = rule[field] ?? '';
  const problems = props.problems.filter((problem) => problem.field === field);
  const isOptional = field !== 'when';
  const type = (next: string): void =>
    onChange({ [field]: isOptional && !next ? undefined : next });
  const apply = ({ from, to, insert, wait }: TextFix): void => {
    const fixed = text.slice(0, from) + insert + text.slice(to);
    if (wait === undefined) type(fixed);
    else onChange({ when: fixed, for: wait });
    // A fix's button disappears with its problem, so the focus moves to the field rather than be
    // lost.
    box.current?.querySelector<HTMLElement>('[role=textbox]')?.focus();
  };

  return (
    <div className="field rule-expression" ref={box}>
      <span className="rule-label" data-main={!isOptional}>
        {FIELD_LABELS[field]}
      </span>
      <div className="rule-code" data-invalid={problems.some((one) => one.severity === 'error')}>
        <Suspense fallback={<code className="rule-code-waiting">{text}</code>}>
          <CodeInput
            label={FIELD_LABELS[field]}
            describedBy={notesId}
            placeholder={placeholder ?? 'Such as avg(ci, 10) > 40% AND NOT fault'}
            {...{ text, problems, scope }}
            onChange={type}
          />
        </Suspense>
      </div>
      <div id={notesId} className="rule-problems" aria-live="polite">
        {problems.slice(0, MOST_PROBLEMS).map((problem, index) => {
          const tone = problem.severity === 'error' ? 'critical' : 'warn';
          const Icon = TONE_ICONS[tone];
          return (
            <div key={index} className="row small" data-tone={tone}>
              <span>
                <Icon role="img" aria-hidden={false} aria-label={problem.severity} />{' '}
                {placeIn(text, problem)}: {sayNoun(problem.message, noun)}
              </span>
              {problem.fixes
                .filter(({ wait }) => wait === undefined || !isOptional)
                .map((fix) => (
                  <Button key={fix.label} compact onClick={() => apply(fix)}>
                    {fix.label}
                  </Button>
                ))}
            </div>
          );
        })}
      </div>
      {aside}
    </div>
  );
}
