import { useState, type ReactNode } from 'react';
import { plural } from '../../../core/text';
import { Button } from '../../kit/Button';
import { Dialog } from '../../kit/Dialog';
import { SelectField, TextArea, type Option } from '../../kit/Field';
import { guessSeparator, splitAnswers, type Separator } from './split';

const SEPARATORS: Option<Separator>[] = [
  { value: 'line', label: 'Every line' },
  { value: 'blank', label: 'Blank lines' },
  { value: 'rule', label: 'Lines of --- or ===' },
  { value: 'label', label: 'Labels such as “Answer 1:”, which are left out' },
  { value: 'json', label: 'Items of a JSON list' },
];

interface Props {
  /** How many more answers fit. */
  room: number;
  onAdd: (answers: string[]) => void;
  onClose: () => void;
}

export function SplitDialog({ room, onAdd, onClose }: Props): ReactNode {
  const [text, setText] = useState('');
  const [chosen, choose] = useState<Separator>();
  const separator = chosen ?? guessSeparator(text);
  const answers = splitAnswers(text, separator);
  const found = `${plural(answers.length, 'answer')} found`;
  const fits = answers.length > 0 && answers.length <= room;
  const error =
    answers.length > room
      ? `${found}, but there is room for ${room}. Remove some, or split another way.`
      : `${found}. Split another way.`;
  const add = (): void => {
    if (!fits) return;
    onAdd(answers);
    onClose();
  };
  return (
    <Dialog
      title="Split one paste into answers"
      onClose={onClose}
      onSubmit={add}
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" disabled={!fits}>
            Add
          </Button>
        </>
      }
    >
      <TextArea label="All the answers" rows={10} autoFocus value={text} onChange={setText} />
      <SelectField
        label="Split at"
        value={separator}
        options={SEPARATORS}
        hint={`${found}.`}
        error={fits || text.trim() === '' ? undefined : error}
        onChange={choose}
      />
    </Dialog>
  );
}
