import './replay.css';
import { ChartLine } from 'lucide-react';
import { useDeferredValue, useEffect, useState, type ReactNode } from 'react';
import { IDLE_WORDS, idlenessOf } from '../../../core/rules/engine/explain-standing';
import { compileRule, covers, lacksIn, plainFieldName, type Rule } from '../../../core/rules/rule';
import type { RuleRecord } from '../../../io/storage/records/rules';
import { shortHistoryIn } from '../../../core/rules/short-history';
import type { SeriesInfo } from '../../../workspace/series';
import { openImport } from '../../episodes/import/store';
import { seriesOptions } from '../../episodes/measures';
import { NO_RANGE } from '../../episodes/use-zoom';
import { Button, LinkButton } from '../../kit/Button';
import { EmptyState } from '../../kit/EmptyState';
import { SelectField } from '../../kit/Field';
import { Notice } from '../../kit/Notice';
import { completeAddress, href, setParams, useAddress } from '../../shell/address';
import { useWorkspace } from '../../data/workspace';
import { TuningTabs } from '../tuning/TuningTabs';
import { SeriesReplay } from './SeriesReplay';

interface Props {
  saved: RuleRecord | undefined;
  draft: Rule;
  valid: boolean;
  onChange: (changes: Partial<Rule>) => void;
  onNewRule: (rule: Rule) => void;
}

function lacks(rule: Rule, series: SeriesInfo): string[] {
  const compiled = compileRule(rule);
  const missing = lacksIn(
    compiled,
    { columns: series.columns, timed: series.times !== undefined },
    plainFieldName,
  );
  const short = shortHistoryIn(compiled, series);
  return missing.length === 0 && short ? [short] : missing;
}

/** The longest series that the rule covers and can read. */
function likeliest(all: SeriesInfo[], rule: Rule | undefined): SeriesInfo | undefined {
  const fit = (series: SeriesInfo): number =>
    rule ? 2 * Number(covers(rule, series.name)) + Number(lacks(rule, series).length === 0) : 0;
  return all.toSorted((a, b) => fit(b) - fit(a) || b.length - a.length)[0];
}

function NothingToReplay(): ReactNode {
  return (
    <div className="card">
      <EmptyState
        icon={ChartLine}
        title="Nothing to replay this rule on"
        actions={
          <>
            <Button variant="primary" onClick={() => openImport()}>
              Paste data
            </Button>
            <LinkButton href={href('')}>Other ways to start</LinkButton>
          </>
        }
      >
        Once there are runs or imported data, you see here when the rule would have fired, and can
        drag its threshold.
      </EmptyState>
    </div>
  );
}

export function ReplayPanel({ saved, draft, valid, onChange, onNewRule }: Props): ReactNode {
  const datasets = useWorkspace((state) => state.datasets);
  const { params } = useAddress();
  // The picture stays while the text is half typed.
  const [lastValid, setLastValid] = useState(valid ? draft : saved?.rule);
  if (valid && lastValid !== draft) setLastValid(draft);
  const rule = valid ? draft : lastValid;
  const tuned = useDeferredValue(rule);

  const all = datasets.flatMap((dataset) => dataset.series);
  const chosen = all.find(({ id }) => id === params.series);
  const series = chosen ?? likeliest(all, rule);
  const fallback = chosen ? undefined : series?.id;
  useEffect(() => {
    if (fallback) completeAddress('rules', { series: fallback });
  }, [fallback]);

  if (!series) return <NothingToReplay />;
  if (!rule) return <Notice>Mend the errors above, and the rule is replayed here.</Notice>;
  const choose = (id: string): void =>
    setParams({ series: id, axis: undefined, ...NO_RANGE, episode: undefined });
  const idleness = idlenessOf(rule, series.name);
  const idle = idleness && IDLE_WORDS[idleness];
  const remarks = [
    ...lacks(rule, series),
    ...(idle ? [`This rule ${idle.fact}. It is replayed as ${idle.supposing}.`] : []),
  ];
  return (
    <>
      {valid && remarks.length > 0 && <Notice tone="warn">{remarks.join(' ')}</Notice>}
      <SeriesReplay
        key={series.id}
        series={series}
        saved={saved}
        draft={rule}
        onChange={valid ? onChange : undefined}
        picker={
          <SelectField
            inline
            label="Replay on"
            value={series.id}
            options={seriesOptions(datasets)}
            onChange={choose}
          />
        }
      />
      <TuningTabs
        key={`tuning ${series.id}`}
        series={series}
        draft={tuned ?? rule}
        onApply={onChange}
        onNewRule={saved && onNewRule}
      />
    </>
  );
}
