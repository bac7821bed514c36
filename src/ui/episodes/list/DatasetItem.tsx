import { ChevronDown, ChevronRight } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { createJSONStorage, persist } from 'zustand/middleware';
import { needsALook, worstFirst } from '../../../core/episodes/ranking';
import { formatCount } from '../../../core/text';
import type { FoundSeries } from '../../../workspace/probes';
import type { DatasetInfo } from '../../../workspace/series';
import { createUserStore } from '../../data/user-stores';
import { Badge } from '../../kit/Badge';
import { Button, IconButton } from '../../kit/Button';
import { formStorage } from '../../probe/form-store';
import { href } from '../../shell/address';
import { labelsOf, SeriesLink } from './SeriesLink';

const LISTED_AT_FIRST = 8;
const MORE_AT_A_TIME = 100;

/** Whether each dataset is open, for those that the user has opened or folded. */
const useOpened = createUserStore<Record<string, boolean>>(
  persist(() => ({}), {
    name: 'waver-open-datasets',
    storage: createJSONStorage(() => formStorage),
  }),
);

interface Props {
  dataset: DatasetInfo;
  current: string | undefined;
  /** What the search found, while there is one. */
  found: FoundSeries | undefined;
  startsOpen: boolean;
}

export function DatasetItem({ dataset, current, found, startsOpen }: Props): ReactNode {
  const { id, name } = dataset;
  const choice = useOpened((opened) => opened[id]);
  const [room, setRoom] = useState(LISTED_AT_FIRST);
  const holdsCurrent = id === current || dataset.series.some((one) => one.id === current);
  // A dataset stays open once visited, since folding it would move the rows under the pointer.
  const [wasVisited, setVisited] = useState(holdsCurrent);
  if (holdsCurrent && !wasVisited) setVisited(true);

  const [first] = dataset.series;
  if (dataset.series.length === 1 && first?.name === name)
    return <SeriesLink series={first} label={{ title: name }} current={current} />;

  const isOpen = found !== undefined || (choice ?? (startsOpen || wasVisited));
  const series = dataset.series.filter((one) => !found || found.has(one.id));
  // The worst get the room, but are not sorted by their scores, or each run would shuffle the rows.
  const chosen = new Set(isOpen ? worstFirst(series).slice(0, room) : []);
  const listed = series
    .filter((one) => chosen.has(one) || one.id === current)
    .sort((a, b) => Number(needsALook(b)) - Number(needsALook(a)));
  const labels = labelsOf(listed, dataset);
  const hidden = series.length - listed.length;
  const amiss = series.filter(needsALook).length;
  return (
    <>
      <div className="dataset-head">
        <IconButton
          compact
          icon={isOpen ? ChevronDown : ChevronRight}
          label={`Series of ${name}`}
          aria-expanded={isOpen}
          disabled={found !== undefined}
          onClick={() => useOpened.setState({ [id]: !isOpen })}
        />
        <a href={href('episodes', { dataset: id })} aria-current={id === current} title={name}>
          <span className="dataset-name">{name}</span>
          <span className="dataset-detail">
            {formatCount(series.length)} series
            {amiss > 0 && <Badge tone="warn">{formatCount(amiss)} to look at</Badge>}
          </span>
        </a>
      </div>
      {listed.length > 0 && (
        <ul className="plain-list">
          {listed.map((one, index) => (
            <li key={one.id}>
              <SeriesLink
                series={one}
                label={{
                  ...labels[index]!,
                  ...(found?.get(one.id) && { detail: found.get(one.id) }),
                }}
                current={current}
              />
            </li>
          ))}
          {isOpen && hidden > 0 && (
            <li>
              <Button compact variant="quiet" onClick={() => setRoom(room + MORE_AT_A_TIME)}>
                Show {formatCount(Math.min(hidden, MORE_AT_A_TIME))} more
              </Button>
            </li>
          )}
        </ul>
      )}
    </>
  );
}
