import './charts.css';
import {
  useEffect,
  useEffectEvent,
  useRef,
  useState,
  type KeyboardEvent,
  type PointerEvent,
  type ReactNode,
} from 'react';
import type { Range, Spot } from '../../core/episodes/axis';
import { AxisRow } from './AxisRow';
import { contains, fromPixel, PANEL_MARGIN, toPixel, type Geometry } from './geometry';
import { panned, zoomed } from './zoom';

interface Props {
  geometry: Geometry;
  /** `passing` marks a step of a gesture, which Back should not have to retrace. */
  onRange: (range: Range | undefined, passing?: boolean) => void;
  /** Takes a dragged range, in place of zooming to it. */
  onSelect?: (range: Range) => void;
  onPick?: (spot: Spot) => void;
  /** The left and right arrow keys. They pan if this is absent. */
  onStep?: (direction: 1 | -1) => void;
  /** Where a line stays, on the axis. */
  pinned?: number;
  renderHover: (spot: Spot) => ReactNode;
  children: ReactNode;
}

const DRAG_FROM_PIXELS = 5;
const POINTER_RADIUS_PIXELS = 2;

type Aim = Pick<Spot, 'line' | 'y'>;

/** Finds the panel or lane at a height in the window. Each names itself in its `data-line`. */
function aimIn(frame: HTMLElement, clientY: number): Aim {
  for (const panel of frame.querySelectorAll<HTMLElement>('[data-line]')) {
    const { top, bottom, height } = panel.getBoundingClientRect();
    if (clientY < top || clientY > bottom) continue;
    const { line, lowest, highest } = panel.dataset;
    if (lowest === undefined) return { line };
    const share = (bottom - PANEL_MARGIN - clientY) / (height - 2 * PANEL_MARGIN);
    return { line, y: Number(lowest) + share * (Number(highest) - Number(lowest)) };
  }
  return {};
}

/** Panels on one x-axis, with the gestures that they share. */
export function ChartFrame({
  geometry,
  onRange,
  onSelect = onRange,
  onPick,
  onStep,
  pinned,
  renderHover,
  children,
}: Props): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  const [pointer, setPointer] = useState<number>();
  const pressedControl = useRef<{ clientX: number; clientY: number }>(undefined);
  const [aim, setAim] = useState<Aim>({});
  const [drag, setDrag] = useState<{ start: number; panFrom?: Range }>();
  const { range, left, plotWidth } = geometry;

  const pixelOf = (event: { clientX: number }): number =>
    Math.min(
      left + plotWidth,
      Math.max(left, event.clientX - frame.current!.getBoundingClientRect().left),
    );
  const spotAt = (pixel: number, at: Aim = aim): Spot => ({
    x: fromPixel(geometry, pixel),
    radius: (POINTER_RADIUS_PIXELS / plotWidth) * (range.to - range.from),
    ...at,
  });

  const press = (event: PointerEvent): void => {
    if (event.button !== 0) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    setPointer(pixelOf(event));
    setAim(aimIn(frame.current!, event.clientY));
    setDrag({ start: pixelOf(event), panFrom: event.shiftKey ? range : undefined });
  };
  const move = (event: PointerEvent): void => {
    // No tooltip over a control that lies on the chart.
    setPointer(
      drag || !(event.target as Element).closest('[role=slider]') ? pixelOf(event) : undefined,
    );
    if (!drag) setAim(aimIn(frame.current!, event.clientY));
    if (drag?.panFrom)
      onRange(panned(drag.panFrom, (drag.start - pixelOf(event)) / plotWidth), true);
  };
  const release = (event: PointerEvent): void => {
    setDrag(undefined);
    // A threshold lies across the very spikes that matter, so a click without a drag goes through it.
    const { clientX, clientY } = pressedControl.current ?? {};
    if (clientX === event.clientX && clientY === event.clientY)
      onPick?.(spotAt(pixelOf(event), aimIn(frame.current!, clientY)));
    if (!drag || drag.panFrom) return;
    const [low, high] = [
      Math.min(drag.start, pixelOf(event)),
      Math.max(drag.start, pixelOf(event)),
    ];
    if (high - low < DRAG_FROM_PIXELS) onPick?.(spotAt(drag.start));
    else onSelect({ from: fromPixel(geometry, low), to: fromPixel(geometry, high) });
  };
  const leave = (): void => {
    setPointer(undefined);
    setDrag(undefined);
  };

  const pressKey = (event: KeyboardEvent): void => {
    const arrow = (direction: 1 | -1) => () =>
      onStep && !event.shiftKey ? onStep(direction) : onRange(panned(range, direction / 4), true);
    const zoom = (factor: number) => () =>
      onRange(
        zoomed(range, factor, pinned !== undefined && contains(range, pinned) ? pinned : undefined),
        true,
      );
    const actions: Record<string, () => void> = {
      ArrowLeft: arrow(-1),
      ArrowRight: arrow(1),
      '+': zoom(0.5),
      '=': zoom(0.5),
      '-': zoom(2),
      '0': () => onRange(undefined),
    };
    const action = actions[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    // A resting pointer's tooltip would tell of another episode than the keys have moved to.
    setPointer(undefined);
    action();
  };

  const turnWheel = useEffectEvent((event: WheelEvent): void => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    onRange(
      zoomed(range, event.deltaY > 0 ? 1.25 : 0.8, fromPixel(geometry, pixelOf(event))),
      true,
    );
  });
  useEffect(() => {
    // React's own wheel listeners are passive, and could not stop the browser from zooming.
    const element = frame.current;
    const listener = (event: WheelEvent): void => turnWheel(event);
    element?.addEventListener('wheel', listener, { passive: false });
    return () => element?.removeEventListener('wheel', listener);
  }, []);

  return (
    <div
      ref={frame}
      className="chart-frame"
      role="group"
      aria-label="Charts. Arrow keys move, plus and minus zoom, 0 resets."
      tabIndex={0}
      onPointerDownCapture={({ target, clientX, clientY }) =>
        (pressedControl.current = (target as Element).matches('[role=slider]')
          ? { clientX, clientY }
          : undefined)
      }
      onPointerDown={press}
      onPointerMove={move}
      onPointerUp={release}
      // A finger leaves as it lifts. Where a tap pins nothing, the tooltip is all that it gets.
      onPointerLeave={({ pointerType }) => (pointerType !== 'touch' || onPick) && leave()}
      // A press takes the focus from a control inside the frame, and must not be cancelled by that.
      onBlur={({ currentTarget, relatedTarget }) =>
        !currentTarget.contains(relatedTarget) && leave()
      }
      onPointerCancel={leave}
      onDoubleClick={() => onRange(undefined)}
      onKeyDown={pressKey}
    >
      {children}
      <AxisRow geometry={geometry} />
      {pinned !== undefined && contains(range, pinned) && (
        <div className="chart-cursor pinned" style={{ left: toPixel(geometry, pinned) }} />
      )}
      {pointer !== undefined && drag && !drag.panFrom && (
        <div
          className="chart-brush"
          style={{ left: Math.min(drag.start, pointer), width: Math.abs(pointer - drag.start) }}
        />
      )}
      {pointer !== undefined && !drag && renderHover(spotAt(pointer))}
    </div>
  );
}
