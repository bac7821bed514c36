/** What the Episodes screen says of imported answers whose rows ask different things. */
import { Grid3x3 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { SeriesInfo } from '../../workspace/series';
import { useQuery } from '../data/use-query';
import { LinkButton } from '../kit/Button';
import { Notice } from '../kit/Notice';
import { href } from '../shell/address';

/** Whether any of the series holds answers to several prompts, or undefined until that is known. */
export function useSeveralPrompts(series: readonly SeriesInfo[]): boolean | undefined {
  const ids = series.filter(({ hasAnswers }) => hasAnswers).map(({ id }) => id);
  const { data } = useQuery(ids.length > 0 ? ids : undefined, (api, input) =>
    api.recorded.hasSeveralPrompts(input),
  );
  return ids.length > 0 && data;
}

export function SeveralPromptsNotice({ datasetId }: { datasetId: string }): ReactNode {
  const open = (
    <LinkButton
      compact
      variant="primary"
      icon={Grid3x3}
      href={href('suites', { dataset: datasetId })}
    >
      Open the grid
    </LinkButton>
  );
  return (
    <Notice action={open}>
      <strong>These are answers to different prompts.</strong> The grid shows each prompt by model
      and by run. Here an episode holds the answers to one prompt, so a step from one to the next is
      another prompt, not a trend.
    </Notice>
  );
}
