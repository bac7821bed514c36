import type { ReactNode } from 'react';
import { sayNoun, WORDS, type EpisodeNoun } from '../../../core/episodes/words';
import { formatCount, plural } from '../../../core/text';
import type { ReplayView } from '../../../workspace/rules';
import { useNoun } from '../../data/episode-noun';
import { formatDuration, MISSING } from '../../kit/format';
import { Table } from '../../kit/Table';

interface Line {
  label: string;
  meaning: string;
  figure: (outcome: ReplayView, noun: EpisodeNoun) => number | string | undefined;
}

const lengthOf = (episodes: number, ms: number | undefined, noun: EpisodeNoun): string =>
  ms === undefined ? plural(Number(episodes.toFixed(1)), noun) : formatDuration(ms);

const ALWAYS: Line[] = [
  {
    label: 'Firings',
    meaning: 'How often it began to fire',
    figure: ({ summary }) => summary.firings,
  },
  {
    label: 'Time firing',
    meaning: 'All its firings together',
    figure: ({ summary }, noun) => lengthOf(summary.episodesFiring, summary.msFiring, noun),
  },
  {
    label: WORDS.flaps,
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
  label: WORDS.blind,
  meaning: 'Episodes at which it could not be evaluated',
  figure: ({ summary }, noun) => lengthOf(summary.episodesBlind, undefined, noun),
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
    figure: ({ score }, noun) =>
      score?.delay && lengthOf(score.delay.episodes, score.delay.ms, noun),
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
  const noun = useNoun();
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
            const value = (outcome && figure(outcome, noun)) ?? MISSING;
            return typeof value === 'number' ? formatCount(value) : value;
          });
          return (
            <tr key={label}>
              <th scope="row" title={sayNoun(meaning, noun)}>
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
