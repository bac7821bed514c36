import { Check, FileUp, Plus, Trash2, X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Rule } from '../../../core/rules/rule';
import { obstacleTo } from '../../../core/rules/tuning/basis';
import { lengthOf, type Incident } from '../../../core/rules/tuning/incident';
import type { Outcome } from '../../../core/rules/tuning/score';
import { formatCount, formatList, plural } from '../../../core/text';
import type { SeriesInfo } from '../../../worker/calls/catalogue';
import type { Addition } from '../../../worker/incidents';
import { Badge } from '../../kit/Badge';
import { Button, IconButton } from '../../kit/Button';
import { formatDuration, formatTime, MISSING } from '../../kit/format';
import { Notice } from '../../kit/Notice';
import { Pager } from '../../kit/Pager';
import { Table } from '../../kit/Table';
import { useQuery } from '../../shell/use-query';
import { useTask } from '../../shell/use-task';
import { ActionDialog } from '../../shell/ActionDialog';
import { AddIncidentDialog, ImportIncidentsDialog } from './IncidentDialogs';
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

interface RowProps {
  incident: Incident;
  outcome: Outcome | 'outside' | undefined;
  onRemove: () => void;
}

function IncidentRow({ incident, outcome, onRemove }: RowProps): ReactNode {
  const timed = incident.axis === 'time';
  const [from, to] = [incident.from, incident.to].map((at) =>
    timed ? formatTime(at) : `Episode ${formatCount(at)}`,
  );
  const delay = outcome === 'outside' ? undefined : outcome?.delay;
  return (
    <tr>
      <td>
        {!outcome ? (
          MISSING
        ) : outcome === 'outside' ? (
          <Badge>Outside the series</Badge>
        ) : delay ? (
          <Badge tone="ok" icon={Check}>
            Caught
          </Badge>
        ) : (
          <Badge tone="critical" icon={X}>
            Missed
          </Badge>
        )}
      </td>
      <th scope="row">{from}</th>
      <td>{to}</td>
      <td>{timed ? formatDuration(lengthOf(incident)) : plural(lengthOf(incident), 'episode')}</td>
      <td>{delay ? formatDelay(delay) : MISSING}</td>
      <td className="number">
        <IconButton
          compact
          icon={Trash2}
          label={`Delete the incident from ${from}`}
          onClick={onRemove}
        />
      </td>
    </tr>
  );
}

interface Props {
  series: SeriesInfo;
  draft: Rule;
  incidents: Incident[];
}

export function IncidentsTab({ series, draft, incidents }: Props): ReactNode {
  const [dialog, setDialog] = useState<'add' | 'import' | 'remove'>();
  const [addition, setAddition] = useState<Addition>();
  const [wanted, setOffset] = useState(0);
  const removal = useTask();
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
  const outcomeOf = ({ id }: Incident): RowProps['outcome'] =>
    score?.outcomes.find(({ incident }) => incident.id === id) ??
    (score && !pending ? 'outside' : undefined);
  const remove = ({ id }: Incident): void => {
    setAddition(undefined);
    void removal.run((api) => api.tuning.removeIncidents(series.id, [id]));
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
              {score.delay && ` · mean delay: ${formatDelay(score.delay)}`}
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
        <Table label="Incidents">
          <thead>
            <tr>
              <th>Draft</th>
              {['Start', 'End'].map((name) => (
                <th key={name}>{series.times ? `${name} (UTC)` : name}</th>
              ))}
              <th>Length</th>
              <th>Delay</th>
              <th>
                <span className="visually-hidden">Actions</span>
              </th>
            </tr>
          </thead>
          <tbody>
            {shown.map((incident) => (
              <IncidentRow
                key={incident.id}
                incident={incident}
                outcome={outcomeOf(incident)}
                onRemove={() => remove(incident)}
              />
            ))}
          </tbody>
        </Table>
      )}
      <Pager offset={offset} size={PAGE_SIZE} total={incidents.length} onChange={setOffset} />
      {dialog === 'add' && <AddIncidentDialog series={series} onClose={close} />}
      {dialog === 'import' && <ImportIncidentsDialog series={series} onClose={close} />}
      {dialog === 'remove' && (
        <ActionDialog
          title={`Delete ${plural(incidents.length, 'incident')}?`}
          action="Delete"
          danger
          work={(api) =>
            api.tuning.removeIncidents(
              series.id,
              incidents.map(({ id }) => id),
            )
          }
          onClose={() => close()}
        >
          <p>The series and the rules stay as they are.</p>
        </ActionDialog>
      )}
    </div>
  );
}
