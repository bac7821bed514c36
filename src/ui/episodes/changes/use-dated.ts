import { dateChange } from '../../../core/change/dating';
import { useChange } from '../../data/use-change';
import { useQuery } from '../../data/use-query';
import { formatTime } from '../../kit/time';

/** Returns what puts a sentence on a series' standing change into the terms of its grid. */
export function useDated(seriesId: string): (sentence: string) => string {
  const change = useChange(seriesId);
  const { data: onset } = useQuery(change && seriesId, (api, id) => api.changes.onset(id));
  return (sentence) => dateChange(sentence, onset, (time) => formatTime(time, 'minute'));
}
