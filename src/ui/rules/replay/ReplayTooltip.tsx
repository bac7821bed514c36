import type { ReactNode } from 'react';
import { columnOf } from '../../../core/rules/language/names';
import type { WorkerApi } from '../../../worker/client';
import { formatDrawn, strokesOf } from '../../charts/drawings';
import type { Geometry } from '../../charts/geometry';
import { LineKey } from '../../charts/LineKey';
import { Tooltip } from '../../charts/Tooltip';
import { useQuery } from '../../data/use-query';
import { EpisodeValues } from '../../episodes/EpisodeValues';

export type Pointing = Parameters<WorkerApi['replay']['near']>[1];

interface Props {
  seriesId: string;
  request: Pointing;
  geometry: Geometry;
}

/** The episode under the pointer, with the value of each drawn line that is not one of its own. */
export function ReplayTooltip({ seriesId, request, geometry }: Props): ReactNode {
  const { data } = useQuery(request, (api, input) => api.replay.near(seriesId, input));
  if (!data) return null;
  const isDerived = (id: string): boolean => !columnOf(id, Object.keys(data.values));
  return (
    <Tooltip geometry={geometry} x={data.x}>
      <EpisodeValues row={data}>
        {request.drawings.flatMap((drawing, index) =>
          strokesOf(drawing)
            .filter(({ id }) => isDerived(id))
            .map((stroke) => (
              <div key={`${index} ${stroke.id}`}>
                <dt className="muted truncate">
                  <LineKey stroke={stroke}>
                    <span className="truncate">{stroke.id}</span>
                  </LineKey>
                </dt>
                <dd className="figure">{formatDrawn(drawing, data.drawn.get(stroke.id) ?? NaN)}</dd>
              </div>
            )),
        )}
      </EpisodeValues>
    </Tooltip>
  );
}
