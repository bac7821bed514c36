import type { ReactNode } from 'react';
import type { Overview } from '../../workspace/overview';
import { href } from '../shell/address';

/** Says what each part of the sample is there to show, and leads to it. */
export function SampleTour({
  overview: { monitors, suites, imported },
}: {
  overview: Overview;
}): ReactNode {
  const swapped = monitors.rows.find(({ sample }) => sample)?.models[0]?.seriesId;
  // The sample of an earlier release has no monitor, and tells other stories.
  if (!swapped) return null;
  const suite = suites.rows.find(({ sample }) => sample)?.id;
  const latency = imported.rows.find(({ sample }) => sample)?.tunable[0]?.id;
  return (
    <ul className="overview-spots muted" aria-label="What the sample shows">
      <li>
        <a href={href('episodes', { series: swapped })}>A swapped model</a>: real answers of
        SmolLM2-360M, then of 135M under the same name.
      </li>
      {suite && (
        <li>
          <a href={href('suites', { suite })}>A switch to decide on</a>: real answers of one JSON
          classifier at 8 bits and at 4.
        </li>
      )}
      {latency && (
        <li>
          <a href={href('rules', { rule: 'new', series: latency, tuning: 'suggest' })}>
            A rule to tune
          </a>
          : a month of synthetic latency, with its incidents.
        </li>
      )}
    </ul>
  );
}
