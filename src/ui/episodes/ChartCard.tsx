import './chart-card.css';
import type { ReactNode, RefCallback } from 'react';
import type { Axis } from '../../core/episodes/axis';
import { capitalised } from '../../core/text';
import { ZoomControls } from '../charts/ZoomControls';
import { useNoun } from '../data/episode-noun';
import { ErrorBoundary } from '../kit/ErrorBoundary';
import { Segmented, type Option } from '../kit/Field';
import { Notice } from '../kit/Notice';
import { TaskProgress } from '../kit/TaskProgress';
import { RangeBar } from './RangeBar';
import type { Zoom } from './use-zoom';

interface Props {
  zoom: Zoom;
  chart: { drawn: unknown; pending: boolean; error: string | undefined; hasMeans?: boolean };
  hint?: string;
  plotRef: RefCallback<HTMLElement>;
  legend: ReactNode;
  tools?: ReactNode;
  footer?: ReactNode;
  children: ReactNode;
}

export function ChartCard({
  zoom,
  chart,
  plotRef,
  hint = 'Drag to zoom, Shift-drag to pan, double-click to reset.',
  legend,
  tools,
  footer,
  children,
}: Props): ReactNode {
  const noun = useNoun();
  const { axis, axisChange } = zoom;
  const otherAxis = axis === 'time' ? 'episode' : 'time';
  const axes: Option<Axis>[] = [
    { value: 'time', label: 'Time' },
    { value: 'episode', label: capitalised(noun) },
  ];
  const error = chart.error ?? axisChange.error;
  return (
    <section className="card stack tight" aria-label="Charts" aria-busy={chart.pending}>
      <div className="row spread">
        <div className="legend">
          {legend}
          {chart.hasMeans && <span className="muted">Shaded: lowest to highest. Line: mean.</span>}
        </div>
        <div className="row">
          {tools}
          {zoom.canUseTime && (
            <Segmented
              label="Axis"
              value={axisChange.running ? otherAxis : axis}
              options={axes}
              onChange={zoom.setAxis}
            />
          )}
          <ZoomControls range={zoom.range} extent={zoom.extent} onRange={zoom.setRange} />
        </div>
      </div>
      <div ref={plotRef} className="chart-area">
        {error && <Notice tone="critical">{error}</Notice>}
        {!chart.drawn && (
          <TaskProgress task={{ running: chart.pending, progress: { label: 'Loading' } }} />
        )}
        <ErrorBoundary what="The chart">{children}</ErrorBoundary>
      </div>
      {zoom.extent.to - zoom.extent.from > 1 && (
        <div className="row spread chart-foot">
          <RangeBar zoom={zoom} />
          <p className="muted small mouse-hint">{hint}</p>
        </div>
      )}
      {footer}
    </section>
  );
}
