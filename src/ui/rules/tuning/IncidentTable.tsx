import { Check, Trash2, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { EpisodeNoun } from '../../../core/episodes/words';
import { lengthOf, type Incident } from '../../../core/rules/tuning/incident';
import type { IncidentResult } from '../../../core/rules/tuning/score';
import { capitalised, formatCount, plural } from '../../../core/text';
import { useNoun } from '../../data/episode-noun';
import { Badge } from '../../kit/Badge';
import { RemoveButton } from '../../kit/Button';
import { formatDuration, MISSING } from '../../kit/format';
import { formatLabelledTime, withZone } from '../../kit/time';
import { Table } from '../../kit/Table';
import { formatDelay } from './wording';

/** Undefined while the draft is not scored. */
export type IncidentOutcome = IncidentResult | 'outside' | undefined;

export function formatEnd(incident: Incident, end: 'from' | 'to', noun: EpisodeNoun): string {
  const at = incident[end];
  return incident.axis === 'time'
    ? formatLabelledTime(at)
    : `${capitalised(noun)} ${formatCount(at)}`;
}

interface RowProps {
  incident: Incident;
  outcome: IncidentOutcome;
  onRemove: () => void;
}

function IncidentRow({ incident, outcome, onRemove }: RowProps): ReactNode {
  const noun = useNoun();
  const timed = incident.axis === 'time';
  const [from, to] = [formatEnd(incident, 'from', noun), formatEnd(incident, 'to', noun)];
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
      <th scope="row" data-label={timed ? withZone('Start') : 'Start'}>
        {from}
      </th>
      <td data-label={timed ? withZone('End') : 'End'}>{to}</td>
      <td data-label="Length">
        {timed ? formatDuration(lengthOf(incident)) : plural(lengthOf(incident), noun)}
      </td>
      <td data-label="Delay">{delay ? formatDelay(delay, noun) : MISSING}</td>
      <td className="number">
        <RemoveButton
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
  incidents: Incident[];
  outcomeOf: (incident: Incident) => IncidentOutcome;
  onRemove: (incident: Incident) => void;
}

/** On a narrow screen each row becomes a block, whose cells show their `data-label`. */
export function IncidentTable({ incidents, outcomeOf, onRemove }: Props): ReactNode {
  const timed = incidents.some(({ axis }) => axis === 'time');
  return (
    <div className="incidents">
      <Table label="Incidents">
        <thead>
          <tr>
            <th>Draft</th>
            {['Start', 'End'].map((name) => (
              <th key={name}>{timed ? withZone(name) : name}</th>
            ))}
            <th>Length</th>
            <th>Delay</th>
            <th>
              <span className="visually-hidden">Actions</span>
            </th>
          </tr>
        </thead>
        <tbody>
          {incidents.map((incident) => (
            <IncidentRow
              key={incident.id}
              incident={incident}
              outcome={outcomeOf(incident)}
              onRemove={() => onRemove(incident)}
            />
          ))}
        </tbody>
      </Table>
    </div>
  );
}
