import { ArrowRight } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ChangeKind } from '../../../core/probes/comparison';
import type { ChangedPrompt } from '../../../workspace/suites';
import { Badge, type Tone } from '../../kit/Badge';
import { href } from '../../shell/address';

export const CHANGES: Record<ChangeKind, { label: string; tone: Tone }> = {
  broke: { label: 'Broke', tone: 'critical' },
  fixed: { label: 'Fixed', tone: 'ok' },
  changed: { label: 'Changed', tone: 'warn' },
  wording: { label: 'Not assessed', tone: 'neutral' },
};

export function ChangeList({ changes }: { changes: ChangedPrompt[] }): ReactNode {
  return (
    <ul className="plain-list card divided changes" aria-label="Changed prompts">
      {changes.map(({ prompt, kind, before, after, answers, expected, addresses }) => (
        <li key={href('probe', addresses[0])}>
          <div>
            <p>{prompt}</p>
            <p className="row">
              <a href={href('probe', addresses[0])} title="Open these answers">
                <span className="visually-hidden">Before: </span>
                {before}
              </a>
              <ArrowRight aria-hidden className="muted" />
              <a href={href('probe', addresses[1])} title="Open these answers">
                <span className="visually-hidden">After: </span>
                {after}
              </a>
              {expected && <span className="muted small">Expected: {expected}</span>}
              {kind === 'wording' && (
                <span className="muted small">Wording differs; meaning not assessed</span>
              )}
            </p>
            {(answers[0] !== before || answers[1] !== after) &&
              ['Before', 'After'].map((side, index) => (
                <p key={side} className="muted small">
                  {side}: {answers[index]}
                </p>
              ))}
          </div>
          <Badge tone={CHANGES[kind].tone}>{CHANGES[kind].label}</Badge>
        </li>
      ))}
    </ul>
  );
}
