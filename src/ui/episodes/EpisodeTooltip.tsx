import type { ReactNode } from 'react';
import type { Geometry } from '../charts/geometry';
import { Tooltip } from '../charts/Tooltip';
import { useQuery } from '../data/use-query';
import { EpisodeValues } from './EpisodeValues';
import { locate, type Pointing } from './pointing';

interface Props {
  pointing: Pointing;
  geometry: Geometry;
}

export function EpisodeTooltip({ pointing, geometry }: Props): ReactNode {
  const { data } = useQuery(pointing, locate);
  return (
    data && (
      <Tooltip geometry={geometry} x={data.x}>
        <EpisodeValues row={data} />
      </Tooltip>
    )
  );
}
