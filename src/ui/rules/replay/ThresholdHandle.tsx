import { useRef, type KeyboardEvent, type PointerEvent, type ReactNode } from 'react';
import type { Range } from '../../../core/episodes/axis';
import { PANEL_MARGIN, type Geometry } from '../../charts/geometry';

interface Props {
  name: string;
  value: number;
  label: string;
  /** The values at the bottom and the top of the panel. */
  domain: Range;
  step: number;
  geometry: Geometry;
  height: number;
  onChange: (value: number) => void;
}

const KEY_STEPS: Record<string, number> = {
  ArrowUp: 1,
  ArrowRight: 1,
  ArrowDown: -1,
  ArrowLeft: -1,
  PageUp: 10,
  PageDown: -10,
};

/** Lies over a panel rather than in it, so that a drag redraws no line. */
export function ThresholdHandle({
  name,
  value,
  label,
  domain: { from, to },
  step,
  geometry,
  height,
  onChange,
}: Props): ReactNode {
  const grip = useRef<{ clientY: number; value: number }>(undefined);
  const pixels = height - 2 * PANEL_MARGIN;
  const inDomain = (wanted: number): number => Math.min(to, Math.max(from, wanted));
  const shown = inDomain(value);
  const set = (wanted: number): void => {
    const next = Number((Math.round(inDomain(wanted) / step) * step).toPrecision(12));
    if (next !== value) onChange(next);
  };

  const press = (event: PointerEvent): void => {
    event.stopPropagation();
    event.currentTarget.setPointerCapture(event.pointerId);
    grip.current = { clientY: event.clientY, value: shown };
  };
  const move = (event: PointerEvent): void => {
    if (!grip.current) return;
    event.stopPropagation();
    set(grip.current.value + ((grip.current.clientY - event.clientY) / pixels) * (to - from));
  };
  const pressKey = (event: KeyboardEvent): void => {
    const steps = KEY_STEPS[event.key];
    if (!steps) return;
    event.preventDefault();
    event.stopPropagation();
    set(shown + steps * step);
  };

  return (
    <div
      className="threshold-handle"
      role="slider"
      tabIndex={0}
      aria-label={name}
      aria-orientation="vertical"
      aria-valuemin={from}
      aria-valuemax={to}
      aria-valuenow={shown}
      aria-valuetext={label}
      style={{
        left: geometry.left,
        width: geometry.plotWidth,
        top: PANEL_MARGIN + ((to - shown) / (to - from)) * pixels,
      }}
      onPointerDown={press}
      onPointerMove={move}
      onLostPointerCapture={() => (grip.current = undefined)}
      onKeyDown={pressKey}
    >
      <span>
        {label}
        {shown !== value && ', off the chart'}
      </span>
    </div>
  );
}
