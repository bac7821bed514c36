import type { Method } from './method';

export const judge: Method = {
  label: 'Judge',
  summary: 'A model that you name says whether two answers mean the same.',
  aspect: 'meaning',
  caveat: 'The judge is a model too, and can be wrong.',
};

/** The requests that judging takes: one for each pair of distinct answers. */
export function judgeRequests(distinctAnswers: number): number {
  return (distinctAnswers * (distinctAnswers - 1)) / 2;
}
