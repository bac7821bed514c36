import { Check, X } from 'lucide-react';
import type { CSSProperties, ReactNode } from 'react';
import { badgeOf, commonestAnswers, gradeOf, groupOf } from '../../../core/report/words';
import { formatCount } from '../../../core/text';
import type { ComparedPrompt } from '../../../workspace/comparisons';
import { Badge } from '../../kit/Badge';
import { href } from '../../shell/address';
import { DECISION_ICONS } from './decision-icons';

function Answers({ label, side }: { label: string; side: ComparedPrompt['before'] }): ReactNode {
  const { shown, rest } = commonestAnswers(side);
  return (
    <div className="compared-answers">
      <p className="row spread small">
        <span className="muted">{label}</span>
        <a href={href('probe', side.address)} aria-label={`${label}: open the answers`}>
          Open the answers
        </a>
      </p>
      {shown.map((answer, index) => (
        <p
          key={index}
          className="compared-answer"
          style={{ '--share': `${(answer.count / side.samples) * 100}%` } as CSSProperties}
        >
          <strong className="figure">{formatCount(answer.count)}×</strong>
          <span>{answer.label}</span>
          {gradeOf(answer) && (
            <em data-tone={answer.right ? 'ok' : 'critical'}>
              {answer.right ? <Check aria-hidden /> : <X aria-hidden />}
              {gradeOf(answer)}
            </em>
          )}
        </p>
      ))}
      {rest && <p className="muted small">{rest}</p>}
    </div>
  );
}

export function PromptList({
  label,
  prompts,
}: {
  label: string;
  prompts: ComparedPrompt[];
}): ReactNode {
  return (
    <ul className="plain-list card compared-prompts" aria-label={label}>
      {prompts.map((one) => {
        const badge = badgeOf(one);
        const icon = groupOf(one) === 'moved' ? DECISION_ICONS[one.decision] : undefined;
        return (
          <li key={href('probe', one.after.address)}>
            <div className="compared-prompt">
              <p className="row">
                <Badge tone={badge.tone} icon={icon}>
                  {badge.label}
                </Badge>
              </p>
              <strong>{one.prompt}</strong>
              {one.movement && <p>{one.movement}</p>}
              {one.doubt && <p className="muted small">{one.doubt}</p>}
              {one.expected && <p className="muted small">Expected: {one.expected}</p>}
            </div>
            <Answers label="Before" side={one.before} />
            <Answers label="After" side={one.after} />
          </li>
        );
      })}
    </ul>
  );
}
