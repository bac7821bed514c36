import { useEffect, useState, type ReactNode } from 'react';
import { CHANGE_KINDS } from '../../../core/probes/comparison';
import { formatCount, formatPercent, plural } from '../../../core/text';
import type { ComparisonPage, SideOption, SideSummary } from '../../../workspace/suites';
import { Button } from '../../kit/Button';
import { Segmented } from '../../kit/Field';
import { formatTime, MISSING } from '../../kit/format';
import { Notice } from '../../kit/Notice';
import { TaskProgress } from '../../kit/TaskProgress';
import { setParams, useAddress } from '../../shell/address';
import { useTask } from '../../data/use-task';
import { AddressPager, useOffset } from '../paging';
import { CHANGES, ChangeList } from './ChangeList';

const PAGE_SIZE = 20;

function Accuracy({
  label,
  option: { model, time },
  side,
}: {
  label: string;
  option: SideOption;
  side: SideSummary;
}): ReactNode {
  const { accuracy, graded, alone, unanswered } = side;
  const facts = [
    graded > 0
      ? `Accuracy over ${plural(graded, 'prompt')}`
      : 'No answer to check against an expected one',
    unanswered > 0 && `${formatCount(unanswered)} without enough usable answers`,
    alone > 0 && `${formatCount(alone)} on this side only`,
    time && `${formatTime(time)} UTC`,
  ];
  return (
    <section className="card comparison-accuracy" aria-label={`Accuracy ${label}`}>
      <p className="truncate" title={model}>
        {model}
      </p>
      <strong className="figure">
        {accuracy === undefined ? MISSING : formatPercent(accuracy)}
      </strong>
      <p className="muted small">{facts.filter(Boolean).join(' · ')}</p>
    </section>
  );
}

function headlineOf({ compared, counts }: ComparisonPage): string {
  const changed = counts.broke + counts.fixed + counts.changed;
  const assessed = compared - counts.wording;
  if (assessed === 0) return `Not assessed: the wording changed for ${plural(compared, 'prompt')}`;
  const rest = counts.wording > 0 ? `; ${formatCount(counts.wording)} more not assessed` : '';
  return `The answer changed for ${formatCount(changed)} of ${plural(assessed, 'prompt')}${rest}`;
}

export function ComparisonResult({
  before,
  after,
}: Record<'before' | 'after', SideOption>): ReactNode {
  const { show } = useAddress().params;
  const kind = CHANGE_KINDS.find((known) => known === show);
  const offset = useOffset();
  const task = useTask();
  const [page, setPage] = useState<ComparisonPage>();
  const [attempt, setAttempt] = useState(0);
  const [cancelled, setCancelled] = useState(false);
  const { run } = task;
  useEffect(() => {
    const request = { a: before.id, b: after.id, kind, offset, size: PAGE_SIZE };
    void run((api, work) => api.comparison.compare(request, work)).then(
      (done) => done && setPage(done.value),
    );
  }, [run, before.id, after.id, kind, offset, attempt]);

  const cancel = (): void => {
    task.cancel();
    setCancelled(true);
  };
  const retry = (): void => {
    setCancelled(false);
    setAttempt(attempt + 1);
  };
  if (task.error ?? cancelled) {
    return (
      <Notice
        tone={task.error ? 'critical' : 'neutral'}
        action={
          <Button compact onClick={retry}>
            Try again
          </Button>
        }
      >
        {task.error ?? 'The comparison was cancelled.'}
      </Notice>
    );
  }
  if (!page) return <TaskProgress task={task} onCancel={cancel} />;
  const filters = CHANGE_KINDS.filter((value) => page.counts[value] > 0).map((value) => ({
    value,
    label: `${CHANGES[value].label} ${formatCount(page.counts[value])}`,
  }));
  return (
    <>
      <div className="comparison-figures">
        <Accuracy label="before" option={before} side={page.sides[0]!} />
        <Accuracy label="after" option={after} side={page.sides[1]!} />
      </div>
      {page.compared === 0 ? (
        <Notice tone="warn">
          No prompt has an answer on both sides, so none could be compared. Choose two that were
          asked the same.
        </Notice>
      ) : (
        <div className="row spread comparison-heading">
          <h2>{headlineOf(page)}</h2>
          {filters.length > 1 && (
            <Segmented
              label="Changes to list"
              value={kind ?? 'all'}
              options={[{ value: 'all', label: 'All' }, ...filters]}
              onChange={(next) =>
                setParams({ show: next === 'all' ? undefined : next, from: undefined })
              }
            />
          )}
        </div>
      )}
      {page.total > 0 && <ChangeList changes={page.rows} />}
      <AddressPager page={page} size={PAGE_SIZE} />
      <TaskProgress task={task} onCancel={cancel} />
    </>
  );
}
