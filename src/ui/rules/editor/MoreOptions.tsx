import { ChevronRight } from 'lucide-react';
import { useEffect, useRef, useState, type SyntheticEvent, type ReactNode } from 'react';
import type { EpisodeNoun } from '../../../core/episodes/words';
import { parseTime, type Rule } from '../../../core/rules/rule';
import { useNoun } from '../../data/episode-noun';
import { Checkbox, SelectField, TextField } from '../../kit/Field';
import { NumberField } from '../../kit/NumberField';
import { clockAt, firstTimeShowing, withZone } from '../../kit/time';
import { ChannelChoice } from './ChannelChoice';
import { ExpressionField } from './ExpressionField';
import { FIELD_LABELS, formatField, FIELDS_IN_EDITOR_ORDER } from '../field-wording';
import { badTextOf, type Editing } from './editing';
import { SeriesChoice } from './SeriesChoice';
import { SpanField } from './SpanField';

const UNFOLDED: readonly string[] = ['name', 'when', 'for'];
const SEVERITIES = [
  { value: 'warn', label: 'Warning' },
  { value: 'critical', label: 'Critical' },
] as const;

function TimeField(props: Editing & { field: 'snoozedUntil' | 'validUntil' }): ReactNode {
  const { field, rule, problems, onChange } = props;
  const time = parseTime(rule[field] ?? '');
  const clock = time === undefined ? '' : new Date(clockAt(time)).toISOString().slice(0, 16);
  // The browser keeps a half-typed date to itself, so the draft only notes that there is one.
  const badText = badTextOf(props, field);
  const isHalfTyped = badText.text !== undefined;
  const note = ({ currentTarget: { validity } }: SyntheticEvent<HTMLInputElement>): void => {
    if (validity.badInput !== isHalfTyped) badText.onChange(validity.badInput ? '' : undefined);
  };
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (!isHalfTyped && input.current?.validity.badInput) input.current.value = '';
  }, [isHalfTyped]);
  const write = (typed: string): string =>
    `${new Date(firstTimeShowing(Date.parse(`${typed}Z`))).toISOString().slice(0, 16)}:00Z`;
  return (
    <TextField
      label={withZone(FIELD_LABELS[field])}
      type="datetime-local"
      max="9999-12-30T23:59"
      ref={input}
      error={
        isHalfTyped
          ? 'Finish the date and time, or clear them.'
          : problems.find((problem) => problem.field === field)?.message
      }
      value={clock}
      onKeyUp={note}
      onBlur={note}
      onChange={(value) => onChange({ [field]: value ? write(value) : undefined })}
    />
  );
}

function Options(editing: Editing): ReactNode {
  const { rule, onChange } = editing;
  return (
    <div className="rule-options">
      <ExpressionField field="criticalWhen" placeholder="Such as ema > 70%" {...editing} />
      <ExpressionField field="clearWhen" placeholder="Such as ema < 35%" {...editing} />
      <SelectField
        label={FIELD_LABELS.severity}
        value={rule.severity ?? 'warn'}
        options={SEVERITIES}
        onChange={(value) => onChange({ severity: value === 'warn' ? undefined : value })}
      />
      <SpanField field="keepFiringFor" {...editing} />
      <SpanField field="cooldown" placeholder="60m" {...editing} />
      <NumberField
        label={`${FIELD_LABELS.triggerLimit} in a series`}
        whole
        min={1}
        placeholder="No limit"
        value={rule.triggerLimit}
        badText={badTextOf(editing, 'triggerLimit')}
        onChange={(triggerLimit) => onChange({ triggerLimit })}
        onClear={() => onChange({ triggerLimit: undefined })}
      />
      <div className="rule-wide">
        <TextField
          label={FIELD_LABELS.message}
          placeholder="What its reader should know or do"
          value={rule.message ?? ''}
          onChange={(message) => onChange({ message: message || undefined })}
        />
      </div>
      <TimeField field="snoozedUntil" {...editing} />
      <TimeField field="validUntil" {...editing} />
      <SeriesChoice {...editing} />
      <ChannelChoice {...editing} />
      <div className="rule-wide">
        <Checkbox
          label={FIELD_LABELS.enabled}
          checked={rule.enabled !== false}
          onChange={(checked) => onChange({ enabled: checked ? undefined : false })}
        />
      </div>
    </div>
  );
}

function summaryOf(rule: Rule, noun: EpisodeNoun): string {
  return FIELDS_IN_EDITOR_ORDER.flatMap((field) => {
    const value = UNFOLDED.includes(field) ? undefined : formatField(rule, field, noun);
    return value === undefined ? [] : `${FIELD_LABELS[field]}: ${value}`;
  }).join(' · ');
}

/**
 * Unlike the kit's Disclosure, this renders nothing while folded. Dragging a threshold renders the
 * editor on every move, so hidden fields would slow it.
 */
export function MoreOptions(editing: Editing): ReactNode {
  const noun = useNoun();
  const [open, setOpen] = useState(false);
  const { rule, problems, badTexts } = editing;
  const unread = FIELDS_IN_EDITOR_ORDER.filter((field) => field in badTexts).map((field) => ({
    field,
    severity: 'error',
    message: 'What was typed there cannot be read.',
  }));
  const hidden = [...unread, ...problems].find(({ field }) => !UNFOLDED.includes(field));
  return (
    <details className="disclosure" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <ChevronRight aria-hidden />
        More options
        {!open && (
          <span
            className="rule-in-use small"
            data-tone={hidden ? (hidden.severity === 'error' ? 'critical' : 'warn') : 'neutral'}
          >
            {hidden ? `${FIELD_LABELS[hidden.field]}: ${hidden.message}` : summaryOf(rule, noun)}
          </span>
        )}
      </summary>
      {open && <Options {...editing} />}
    </details>
  );
}
