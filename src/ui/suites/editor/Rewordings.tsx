import { CornerDownRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { RemoveButton } from '../../kit/Button';
import { TextBox } from '../../kit/TextBox';
import { useRemovals } from '../../kit/Undo';

interface Props {
  /** The number of the prompt. */
  number: string;
  rewordings: string[];
  /** The index of the box that was just added, which takes the focus. */
  added?: number;
  onChange: (rewordings: string[]) => void;
}

export function Rewordings({ number, rewordings, added, onChange }: Props): ReactNode {
  const { remove, undoNotice } = useRemovals(rewordings, onChange);
  const rows = rewordings.map((text, index) => (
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
      <RemoveButton
        label={`Remove rewording ${index + 1} of row ${number}`}
        onClick={() => remove(`rewording ${index + 1}`, rewordings.toSpliced(index, 1))}
      />
    </div>
  ));
  return (
    <>
      {rows}
      {undoNotice}
    </>
  );
}
