import './files.css';
import type { ReactNode } from 'react';
import { expectedInWords } from '../../../core/probes/expected';
import type { SuitePrompt } from '../../../core/probes/suite';
import { plural, shorten } from '../../../core/text';
import { Button } from '../../kit/Button';
import { Notice } from '../../kit/Notice';

interface Props {
  /** The prompts as they would be added. */
  split: SuitePrompt[];
  onSplit: () => void;
  onKeep: () => void;
}

export function SplitOffer({ split, onSplit, onKeep }: Props): ReactNode {
  const [first, ...others] = split.filter(({ expected }) => expected);
  if (!first) return null;
  return (
    <div className="split-offer" aria-live="polite">
      <Notice>
        <p>
          Is “{shorten(first.prompt, 60)}” the prompt, and “
          {shorten(expectedInWords(first.expected!), 40)}” its expected answer?
          {others.length > 0 && ` The same goes for ${plural(others.length, 'more line')}.`}
        </p>
        <div className="row">
          <Button compact variant="primary" onClick={onSplit}>
            Add as prompt and expected answer
          </Button>
          <Button compact onClick={onKeep}>
            Keep each line whole
          </Button>
        </div>
      </Notice>
    </div>
  );
}
