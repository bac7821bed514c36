import { useRef, useState, type ReactNode } from 'react';
import type { EpisodeNoun } from '../../../core/episodes/words';
import { formatCount } from '../../../core/text';
import type { SeriesInfo } from '../../../workspace/series';
import type { Addition } from '../../../workspace/rules';
import { useNoun } from '../../data/episode-noun';
import { TextArea, TextField } from '../../kit/Field';
import { ActionDialog } from '../../shell/ActionDialog';
import { FileButton } from '../../kit/FileButton';
import { zoneName } from '../../kit/time';
import { useFileText } from '../use-file-text';

const MOST_KILOBYTES = 500;

interface Props {
  series: SeriesInfo;
  onClose: (addition?: Addition) => void;
}

function advice({ times, length }: SeriesInfo, zone: string, noun: EpisodeNoun): string {
  const numbers = `${noun} numbers from 1 to ${formatCount(length)}`;
  return times
    ? `Use times, in ${zone} unless they name a zone, or ${numbers}.`
    : `Use ${numbers}.`;
}

function examples({ times }: SeriesInfo): [string, string] {
  return times ? ['2026-03-01 10:00', '2026-03-01 14:30'] : ['120', '145'];
}

export function AddIncidentDialog({ series, onClose }: Props): ReactNode {
  const noun = useNoun();
  const [start, setStart] = useState('');
  const [end, setEnd] = useState('');
  const addition = useRef<Addition>(undefined);
  const [first, last] = examples(series);
  return (
    <ActionDialog
      title="Add an incident"
      action="Add"
      work={async (api) =>
        (addition.current = await api.tuning.addTypedIncident(series.id, start, end, zoneName()))
      }
      onClose={() => onClose(addition.current)}
    >
      <TextField label="Start" autoFocus placeholder={first} value={start} onChange={setStart} />
      <TextField
        label="End"
        placeholder={last}
        hint={advice(series, zoneName(), noun)}
        value={end}
        onChange={setEnd}
      />
    </ActionDialog>
  );
}

export function ImportIncidentsDialog({ series, onClose }: Props): ReactNode {
  const noun = useNoun();
  const { text, fileError, type, read } = useFileText(MOST_KILOBYTES);
  const addition = useRef<Addition>(undefined);
  return (
    <ActionDialog
      title="Import incidents"
      action="Import"
      work={async (api) => (addition.current = await api.tuning.importIncidents(series.id, text))}
      onClose={() => onClose(addition.current)}
    >
      <TextArea
        label="Incidents"
        mono
        autoFocus
        rows={7}
        wrap="off"
        spellCheck={false}
        placeholder={`start,end\n${examples(series).join()}`}
        hint={`CSV or JSON with a start and an end for each. ${advice(series, 'UTC', noun)}`}
        value={text}
        error={fileError}
        onChange={type}
      />
      <div className="row">
        <FileButton label="File of incidents" onFiles={read} />
      </div>
    </ActionDialog>
  );
}
