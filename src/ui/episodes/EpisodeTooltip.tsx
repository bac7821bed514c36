import type { ReactNode } from 'react';
import type { Spot } from '../../core/episodes/axis';
import type { Geometry } from '../charts/geometry';
import { Tooltip } from '../charts/Tooltip';
import { useQuery } from '../data/use-query';
import { EpisodeValues } from './EpisodeValues';

interface Props {
  seriesId: string;
  column: string;
  spot: Spot;
  geometry: Geometry;
}

export function EpisodeTooltip({ seriesId, column, spot, geometry }: Props): ReactNode {
  const { data } = useQuery({ seriesId, column, axis: geometry.axis, ...spot }, (api, request) =>
    api.episodes.near(request),
  );
  return (
    data && (
      <Tooltip geometry={geometry} x={data.x}>
        <EpisodeValues row={data} />
      </Tooltip>
    )
  );
}
