import type { ReactNode } from 'react';
import { contains, toPixel, type Geometry } from './geometry';

interface Props {
  geometry: Geometry;
  x: number;
  children: ReactNode;
}

/** A stack of panels can be taller than the window, so the card starts where the view does. */
function keepInView(card: HTMLElement | null): void {
  const frame = card?.offsetParent?.getBoundingClientRect();
  if (!card || !frame) return;
  card.style.marginTop = `${Math.max(0, -frame.top)}px`;
  // On a phone neither side may have room, and the chart clips what sticks out of it.
  const spare = frame.width - card.offsetLeft - card.offsetWidth;
  card.style.translate = `${Math.max(-card.offsetLeft, Math.min(0, spare - 1))}px`;
}

/** A line at `x`, with a card on whichever side has more room. */
export function Tooltip({ geometry, x, children }: Props): ReactNode {
  if (!contains(geometry.range, x)) return null;
  const pixel = toPixel(geometry, x);
  const side =
    pixel > geometry.width / 2 ? { right: geometry.width - pixel + 12 } : { left: pixel + 12 };
  return (
    <>
      <div className="chart-cursor" style={{ left: pixel }} />
      <div
        ref={(card) => keepInView(card)}
        className="chart-tooltip popover"
        role="tooltip"
        style={side}
      >
        {children}
      </div>
    </>
  );
}
