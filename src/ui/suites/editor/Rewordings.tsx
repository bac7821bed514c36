import { CornerDownRight, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '../../kit/Button';
import { TextBox } from '../../kit/TextBox';

interface Props {
  /** The number of the prompt. */
  number: string;
  rewordings: string[];
  /** The index of the box that was just added, which takes the focus. */
  added?: number;
  onChange: (rewordings: string[]) => void;
}

export function Rewordings({ number, rewordings, added, onChange }: Props): ReactNode {
  return rewordings.map((text, index) => (
    <div key={index} className="rewording">
      <CornerDownRight aria-hidden className="muted" />
      <TextBox
        className="input"
        rows={1}
        autoFocus={index === added}
        aria-label={`Rewording ${index + 1} of row ${number}`}
        placeholder="The same question in other words"
        value={text}
        onChange={(next) => onChange(rewordings.with(index, next))}
      />
      <IconButton
        icon={X}
        label={`Remove rewording ${index + 1} of row ${number}`}
        onClick={() => onChange(rewordings.toSpliced(index, 1))}
      />
    </div>
  ));
}
