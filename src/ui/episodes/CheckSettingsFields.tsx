import { startTransition, useOptimistic, type ReactNode } from 'react';
import { AUTHORITY_LABELS } from '../../core/episodes/bands';
import { DEFAULT_CHECK, type CheckSettings } from '../../core/check/threshold-check';
import { WORDS } from '../../core/episodes/words';
import { Button } from '../kit/Button';
import { Checkbox, SelectField } from '../kit/Field';
import { Notice } from '../kit/Notice';
import { NumberField } from '../kit/NumberField';
import { useTask } from '../data/use-task';
import { useWorkspace } from '../data/workspace';

const LEVELS = AUTHORITY_LABELS.map((label, level) => ({
  value: String(level),
  label: `${level}, ${label}`,
}));
const SCORES = [
  ['ci_threshold', `${WORDS.ci} above`],
  ['ema_threshold', `${WORDS.ema} above`],
] as const;
const FLAGS = [
  ['ghost_alert', WORDS.ghost],
  ['fault_alert', WORDS.fault],
] as const;

// 33.3 / 100 is not quite 0.333, and the report must equal the command's for the same threshold.
const tidy = (value: number): number => Number(value.toPrecision(12));

export function CheckSettingsFields(): ReactNode {
  const saved = useWorkspace((state) => state.check);
  // A control answers at once, and goes back if the change could not be saved.
  const [check, showAtOnce] = useOptimistic(saved, (shown, changes: Partial<CheckSettings>) => ({
    ...shown,
    ...changes,
  }));
  const { run, error } = useTask();
  const change = (changes: Partial<CheckSettings>): void =>
    startTransition(async () => {
      showAtOnce(changes);
      await run((api) => api.check.change(changes));
    });
  const isDefault = Object.entries(DEFAULT_CHECK).every(
    ([name, value]) => check[name as keyof CheckSettings] === value,
  );
  return (
    <>
      <div className="check-settings" role="group" aria-label="Alert on">
        {SCORES.map(([name, label]) => (
          <NumberField
            key={name}
            inline
            waitsForPause
            label={label}
            unit="%"
            min={0}
            max={100}
            value={tidy(check[name] * 100)}
            onChange={(percent) => change({ [name]: tidy(percent / 100) })}
          />
        ))}
        <SelectField
          inline
          label={`${WORDS.al} at least`}
          value={String(check.al_threshold)}
          options={LEVELS}
          onChange={(level) => change({ al_threshold: Number(level) })}
        />
        {FLAGS.map(([name, label]) => (
          <Checkbox
            key={name}
            label={label}
            checked={check[name]}
            onChange={(on) => change({ [name]: on })}
          />
        ))}
        {!isDefault && (
          <Button compact variant="quiet" onClick={() => change(DEFAULT_CHECK)}>
            Use defaults
          </Button>
        )}
      </div>
      {error && <Notice tone="critical">{error}</Notice>}
    </>
  );
}
