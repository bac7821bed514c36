import './comparison.css';
import { ArrowLeftRight, GitCompareArrows } from 'lucide-react';
import type { ReactNode } from 'react';
import { PROMPT_GROUPS } from '../../../core/report/words';
import { useQuery } from '../../data/use-query';
import { IconButton, LinkButton } from '../../kit/Button';
import { EmptyState } from '../../kit/EmptyState';
import { Notice } from '../../kit/Notice';
import { href, setParams, useAddress } from '../../shell/address';
import { ComparisonView } from './ComparisonView';
import { SidePicker } from './SidePicker';

const NO_PAGES = Object.fromEntries(PROMPT_GROUPS.map((group) => [group, undefined]));

export function ComparisonTab(): ReactNode {
  const { params } = useAddress();
  const query = useQuery([params.a ?? '', params.b ?? ''], (api, chosen) =>
    api.comparison.options(chosen),
  );
  const { data: options, error, pending } = query;
  if (error) return <Notice tone="critical">{error}</Notice>;
  if (!options) return null;
  // One import is enough, since it may hold several runs.
  if (options.length < 2 && options[0]?.kind !== 'series') {
    return (
      <EmptyState
        icon={GitCompareArrows}
        title="Nothing to compare yet"
        actions={<LinkButton href={href('suites')}>Go to suites</LinkButton>}
      >
        Run a prompt or a suite twice, or import the recorded answers of two models. This says
        whether the second is worse, better, changed or the same.
      </EmptyState>
    );
  }
  const preset = params.dataset
    ? options.filter(({ datasetId }) => datasetId === params.dataset)
    : [];
  const { a = preset[0]?.id, b = preset[1]?.id } = params;
  const [before, after] = [a, b].map((side) => options.find(({ id }) => id === side));
  const choose = (first?: string, second?: string): void =>
    setParams({ a: first, b: second, dataset: undefined, ...NO_PAGES });
  const shared = { options, pending };
  return (
    <div className="stack">
      <div className="comparison-sides">
        <SidePicker label="Before" value={a} onChange={(id) => choose(id, b)} {...shared} />
        <IconButton icon={ArrowLeftRight} label="Swap the two" onClick={() => choose(b, a)} />
        <SidePicker label="After" value={b} onChange={(id) => choose(a, id)} {...shared} />
      </div>
      {before && after && before !== after ? (
        <ComparisonView before={before.id} after={after.id} />
      ) : (
        <EmptyState icon={GitCompareArrows} title="Choose two different sets of answers">
          Each can be a column of a suite run, a single run, or a model’s recorded answers: all of
          them, or one of their runs.
        </EmptyState>
      )}
    </div>
  );
}
