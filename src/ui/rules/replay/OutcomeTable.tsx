import type { ReactNode } from 'react';
import { formatCount } from '../../../core/text';
import type { ReplayView } from '../../../workspace/rules';
import { formatDuration, formatNumber, MISSING } from '../../kit/format';
import { Table } from '../../kit/Table';

interface Line {
  label: string;
  meaning: string;
  figure: (outcome: ReplayView) => number | string | undefined;
}

const lengthOf = (episodes: number, ms: number | undefined): string =>
  ms === undefined ? `${formatNumber(Number(episodes.toFixed(1)))} ep.` : formatDuration(ms);

const ALWAYS: Line[] = [
  {
    label: 'Firings',
    meaning: 'How often it began to fire',
    figure: ({ summary }) => summary.firings,
  },
  {
    label: 'Time firing',
    meaning: 'All its firings together',
    figure: ({ summary }) => lengthOf(summary.episodesFiring, summary.msFiring),
  },
  {
    label: 'Flaps',
    meaning: 'Firings that resolved within two episodes',
    figure: ({ summary }) => summary.flaps,
  },
  {
    label: 'Notices',
    meaning: 'Messages that it would have sent, with a reminder after each cooldown',
    figure: ({ summary }) => summary.notices,
  },
];
const BLIND: Line = {
  label: 'Blind',
  meaning: 'Episodes at which it could not be evaluated',
  figure: ({ summary }) => lengthOf(summary.episodesBlind, undefined),
};
const WITH_INCIDENTS: Line[] = [
  {
    label: 'Caught',
    meaning: 'Incidents that a firing caught',
    figure: ({ score }) => score?.caught,
  },
  { label: 'Missed', meaning: 'Incidents without a firing', figure: ({ score }) => score?.missed },
  { label: 'False', meaning: 'Firings without an incident', figure: ({ score }) => score?.false },
  {
    label: 'Mean delay',
    meaning: 'From an incident’s start to its firing; below zero is early',
    figure: ({ score }) => score?.delay && lengthOf(score.delay.episodes, score.delay.ms),
  },
];

/** Over the whole series, whatever part of it is in view. */
export function OutcomeTable({
  saved,
  draft,
  idle,
}: {
  saved: ReplayView | undefined;
  draft: ReplayView | undefined;
  /** Why the saved rule or the draft does not really fire, such as "Disabled". */
  idle: { saved?: string; draft?: string };
}): ReactNode {
  const lines = [
    ...ALWAYS,
    ...(draft?.summary.episodesBlind ? [BLIND] : []),
    ...(draft?.score ? WITH_INCIDENTS : []),
  ];
  return (
    <Table label="Saved against draft">
      <thead>
        <tr>
          <th>Whole series</th>
          <th className="number">Saved{idle.saved && <small> {idle.saved}</small>}</th>
          <th className="number">Draft{idle.draft && <small> {idle.draft}</small>}</th>
        </tr>
      </thead>
      <tbody>
        {lines.map(({ label, meaning, figure }) => {
          const [before, after] = [saved, draft].map((outcome) => {
            const value = (outcome && figure(outcome)) ?? MISSING;
            return typeof value === 'number' ? formatCount(value) : value;
          });
          return (
            <tr key={label}>
              <th scope="row" title={meaning}>
                {label}
              </th>
              <td className="number muted">{before}</td>
              <td className={saved && before !== after ? 'number changed' : 'number'}>{after}</td>
            </tr>
          );
        })}
      </tbody>
    </Table>
  );
}
