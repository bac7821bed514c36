import { FileUp, Plus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Rule } from '../../../core/rules/rule';
import { obstacleTo } from '../../../core/rules/tuning/basis';
import type { Incident } from '../../../core/rules/tuning/incident';
import { formatList, plural } from '../../../core/text';
import type { SeriesInfo } from '../../../workspace/series';
import type { Addition } from '../../../workspace/rules';
import { useNoun } from '../../data/episode-noun';
import { Button } from '../../kit/Button';
import { Notice } from '../../kit/Notice';
import { Pager } from '../../kit/Pager';
import { UndoNotice } from '../../kit/Undo';
import { useQuery } from '../../data/use-query';
import { useTask } from '../../data/use-task';
import type { WorkerApi } from '../../../worker/client';
import { ActionDialog } from '../../shell/ActionDialog';
import { AddIncidentDialog, ImportIncidentsDialog } from './IncidentDialogs';
import { formatEnd, IncidentTable, type IncidentOutcome } from './IncidentTable';
import { formatCounts, formatDelay } from './wording';

const PAGE_SIZE = 10;
const PLACES_NAMED = 5;

function describeAddition({ added, known, outside }: Addition): string {
  const more = outside.length - PLACES_NAMED;
  const places = [...outside.slice(0, PLACES_NAMED), ...(more > 0 ? [`${more} more`] : [])];
  return [
    `Added ${plural(added, 'incident')}.`,
    known > 0 && `${plural(known, 'was', 'were')} already here.`,
    outside.length > 0 && `Left out as outside the series: ${formatList(places)}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

interface Props {
  series: SeriesInfo;
  draft: Rule;
  incidents: Incident[];
}

export function IncidentsTab({ series, draft, incidents }: Props): ReactNode {
  const noun = useNoun();
  const [dialog, setDialog] = useState<'add' | 'import' | 'remove'>();
  const [addition, setAddition] = useState<Addition>();
  const [wanted, setOffset] = useState(0);
  const removal = useTask();
  const [deletions, setDeletions] = useState<Incident[][]>([]);
  const deleted = deletions.at(-1);
  const obstacle = obstacleTo(draft, series);
  const {
    data: score,
    error,
    pending,
  } = useQuery(
    obstacle || incidents.length === 0 ? undefined : { id: series.id, draft },
    (api, input) => api.tuning.score(input.id, input.draft),
  );

  const offset = wanted < incidents.length ? wanted : 0;
  const shown = incidents.toSorted((a, b) => a.from - b.from).slice(offset, offset + PAGE_SIZE);
  const outcomeOf = ({ id }: Incident): IncidentOutcome =>
    score?.outcomes.find(({ incident }) => incident.id === id) ??
    (score && !pending ? 'outside' : undefined);
  const remove = async (api: WorkerApi, doomed: Incident[]): Promise<void> => {
    await api.tuning.removeIncidents(
      series.id,
      doomed.map(({ id }) => id),
    );
    setAddition(undefined);
    setDeletions((earlier) => [...earlier, doomed]);
  };
  const restore = async (api: WorkerApi, back: Incident[]): Promise<void> => {
    await api.tuning.restoreIncidents(series.id, back);
    setDeletions((all) => all.filter((one) => one !== back));
  };
  const close = (added?: Addition): void => {
    setDialog(undefined);
    setAddition(added);
  };
  const failure = removal.error ?? error;

  return (
    <div className="stack tight">
      <div className="row spread">
        {incidents.length === 0 ? (
          <p className="muted tuning-intro">
            Mark when something really went wrong, on the chart or here. The draft is then scored on
            what it would have caught.
          </p>
        ) : score ? (
          <p>
            <strong>{formatCounts(score)}</strong>
            <span className="muted">
              {' '}
              · score {score.score.toFixed(2)}
              {score.delay && ` · mean delay: ${formatDelay(score.delay, noun)}`}
            </span>
          </p>
        ) : (
          <p className="muted">{obstacle && `Not scored. ${obstacle}`}</p>
        )}
        <div className="row">
          <Button compact icon={Plus} onClick={() => setDialog('add')}>
            Add incident…
          </Button>
          <Button compact icon={FileUp} onClick={() => setDialog('import')}>
            Import incidents…
          </Button>
          {incidents.length > 1 && (
            <Button compact variant="quiet" onClick={() => setDialog('remove')}>
              Delete all…
            </Button>
          )}
        </div>
      </div>
      {addition && (
        <div role="status">
          <Notice tone={addition.outside.length > 0 ? 'warn' : 'ok'}>
            {describeAddition(addition)}
          </Notice>
        </div>
      )}
      {failure && <Notice tone="critical">{failure}</Notice>}
      {incidents.length > 0 && (
        <IncidentTable
          incidents={shown}
          outcomeOf={outcomeOf}
          onRemove={(incident) => void removal.run((api) => remove(api, [incident]))}
        />
      )}
      <Pager offset={offset} size={PAGE_SIZE} total={incidents.length} onChange={setOffset} />
      {deleted && (
        <UndoNotice onUndo={() => void removal.run((api) => restore(api, deleted))}>
          {deleted.length > 1
            ? `Deleted ${plural(deleted.length, 'incident')}.`
            : `Deleted the incident from ${formatEnd(deleted[0]!, 'from', noun)}.`}
        </UndoNotice>
      )}
      {dialog === 'add' && <AddIncidentDialog series={series} onClose={close} />}
      {dialog === 'import' && <ImportIncidentsDialog series={series} onClose={close} />}
      {dialog === 'remove' && (
        <ActionDialog
          title={`Delete ${plural(incidents.length, 'incident')}?`}
          action="Delete"
          danger
          work={(api) => remove(api, incidents)}
          onClose={() => close()}
        >
          <p>The series and the rules stay as they are.</p>
        </ActionDialog>
      )}
    </div>
  );
}
