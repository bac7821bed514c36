import { ChevronLeft, ChevronRight, ZoomIn, ZoomOut } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Range } from '../../core/episodes/axis';
import { Button, IconButton } from '../kit/Button';
import { panned, zoomed } from './zoom';

interface Props {
  range: Range;
  extent: Range;
  onRange: (range: Range | undefined) => void;
}

export function ZoomControls({ range, extent, onRange }: Props): ReactNode {
  const [atStart, atEnd] = [range.from <= extent.from, range.to >= extent.to];
  const whole = atStart && atEnd;
  return (
    <div className="zoom-controls" role="group" aria-label="Zoom">
      <IconButton
        compact
        icon={ChevronLeft}
        label="Pan left"
        disabled={atStart}
        onClick={() => onRange(panned(range, -0.5))}
      />
      <IconButton
        compact
        icon={ZoomOut}
        label="Zoom out"
        disabled={whole}
        onClick={() => onRange(zoomed(range, 2))}
      />
      <IconButton
        compact
        icon={ZoomIn}
        label="Zoom in"
        disabled={range.to - range.from <= 1}
        onClick={() => onRange(zoomed(range, 0.5))}
      />
      <IconButton
        compact
        icon={ChevronRight}
        label="Pan right"
        disabled={atEnd}
        onClick={() => onRange(panned(range, 0.5))}
      />
      <Button compact variant="quiet" disabled={whole} onClick={() => onRange(undefined)}>
        Reset
      </Button>
    </div>
  );
}
