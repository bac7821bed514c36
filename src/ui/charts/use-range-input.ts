import { useState, type KeyboardEvent } from 'react';
import type { Axis, Range } from '../../core/episodes/axis';
import { sayNoun, type EpisodeNoun } from '../../core/episodes/words';
import { useTimeZone } from '../kit/time';
import { readRange, writeEnd, type End } from './range-text';

interface Subject {
  axis: Axis;
  /** The range in the fields. Undefined means all of `extent`. */
  chosen: Range | undefined;
  extent: Range;
  noun: EpisodeNoun;
  onRange: (range: Range) => void;
}

export interface RangeInput {
  axis: Axis;
  /** Why what was typed has not been applied. */
  error: string | undefined;
  /** How what was typed was changed to fit the data. */
  note: string | undefined;
  fieldOf: (end: End) => {
    value: string;
    'aria-invalid': boolean;
    onChange: (text: string) => void;
    onBlur: () => void;
    onKeyDown: (event: KeyboardEvent) => void;
  };
}

interface Edit {
  /** Names the range that was edited. The edit is dropped when another takes its place. */
  over: string;
  typed?: Partial<Record<End, string>>;
  error?: string;
  blamed?: readonly End[];
  note?: string;
}

/** Holds what is typed into From and To, and applies it on Enter or on leaving a field. */
export function useRangeInput({ axis, chosen, extent, noun, onRange }: Subject): RangeInput {
  const { zone } = useTimeZone();
  const say = (text?: string): string | undefined => text && sayNoun(text, noun);
  const range = chosen ?? extent;
  // All of the data has one name however long it is, so that a new episode does not undo typing.
  const nameOf = ({ from, to }: Range): string =>
    `${axis} ${zone} ${from === extent.from && to === extent.to ? 'all' : [from, to].join()}`;
  const over = nameOf(range);
  const [edit, setEdit] = useState<Edit>();
  const [seen, setSeen] = useState(over);
  if (seen !== over) {
    setSeen(over);
    if (edit?.over !== over) setEdit(undefined);
  }
  const { typed, error, blamed, note } = edit ?? {};

  const apply = (): void => {
    if (!typed) return;
    const reading = readRange(axis, typed, range, extent);
    if ('error' in reading) return setEdit({ over, typed, ...reading });
    setEdit({ over: nameOf(reading.range), note: reading.note });
    onRange(reading.range);
  };

  return {
    axis,
    error: say(error),
    note: say(note),
    fieldOf: (end) => ({
      value: typed?.[end] ?? writeEnd(axis, range[end]),
      'aria-invalid': blamed?.includes(end) ?? false,
      onChange: (text) => setEdit({ over, typed: { ...typed, [end]: text } }),
      onBlur: apply,
      onKeyDown: ({ key }) => key === 'Enter' && apply(),
    }),
  };
}
