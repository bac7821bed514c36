import type { Axis, Range } from '../../core/episodes/axis';

/** Where the plot lies across a chart, the same for every panel in it. */
export interface Geometry {
  axis: Axis;
  range: Range;
  width: number;
  left: number;
  right: number;
  plotWidth: number;
}

/** The pixels above and below a panel's plot. */
export const PANEL_MARGIN = 8;

const NARROW = 560;

export function marginsFor(width: number): Pick<Geometry, 'left' | 'right' | 'plotWidth'> {
  const [left, right] = width < NARROW ? [48, 16] : [56, 64];
  return { left, right, plotWidth: Math.max(1, width - left - right) };
}

export function geometryOf(width: number, axis: Axis, range: Range): Geometry {
  return { axis, range, width, ...marginsFor(width) };
}

export function toPixel({ range, left, plotWidth }: Geometry, x: number): number {
  return left + ((x - range.from) / (range.to - range.from)) * plotWidth;
}

export function fromPixel({ range, left, plotWidth }: Geometry, pixel: number): number {
  const share = Math.min(1, Math.max(0, (pixel - left) / plotWidth));
  return range.from + share * (range.to - range.from);
}

export function contains({ from, to }: Range, x: number): boolean {
  return x >= from && x <= to;
}
