import { dateChange } from '../../../core/change/dating';
import { useQuery } from '../../data/use-query';
import { formatTime } from '../../kit/time';

/** Returns what puts a sentence on a series' standing change into the terms of its grid. */
export function useDated(seriesId: string): (sentence: string) => string {
  const { data: onset } = useQuery(seriesId, (api, id) => api.changes.onset(id));
  return (sentence) => dateChange(sentence, onset, (time) => formatTime(time, 'minute'));
}
