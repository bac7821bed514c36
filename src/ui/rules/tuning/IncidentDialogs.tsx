import { FolderOpen } from 'lucide-react';
import { useRef, useState, type ReactNode } from 'react';
import { formatCount } from '../../../core/text';
import type { SeriesInfo } from '../../../worker/calls/catalogue';
import type { Addition } from '../../../worker/incidents';
import { Button } from '../../kit/Button';
import { TextArea, TextField } from '../../kit/Field';
import { Notice } from '../../kit/Notice';
import { ActionDialog } from '../../shell/ActionDialog';

const LARGEST_FILE = 500_000;

interface Props {
  series: SeriesInfo;
  onClose: (addition?: Addition) => void;
}

function advice({ times, length }: SeriesInfo): string {
  const numbers = `episode numbers from 1 to ${formatCount(length)}`;
  return times ? `Use times, in UTC unless they name a zone, or ${numbers}.` : `Use ${numbers}.`;
}

function examples({ times }: SeriesInfo): [string, string] {
  return times ? ['2026-03-01 10:00', '2026-03-01 14:30'] : ['120', '145'];
}

export function AddIncidentDialog({ series, onClose }: Props): ReactNode {
  const [start, setStart] = useState('');
  const [end, setEnd] = useState('');
  const addition = useRef<Addition>(undefined);
  const [first, last] = examples(series);
  return (
    <ActionDialog
      title="Add an incident"
      action="Add"
      work={async (api) =>
        (addition.current = await api.tuning.addTypedIncident(series.id, start, end))
      }
      onClose={() => onClose(addition.current)}
    >
      <TextField label="Start" autoFocus placeholder={first} value={start} onChange={setStart} />
      <TextField
        label="End"
        placeholder={last}
        hint={advice(series)}
        value={end}
        onChange={setEnd}
      />
    </ActionDialog>
  );
}

export function ImportIncidentsDialog({ series, onClose }: Props): ReactNode {
  const [text, setText] = useState('');
  const [fileError, setFileError] = useState<string>();
  const addition = useRef<Addition>(undefined);
  const picker = useRef<HTMLInputElement>(null);
  const open = (file: File | undefined): void => {
    if (!file) return;
    const isTooLarge = file.size > LARGEST_FILE;
    setFileError(
      isTooLarge ? `${file.name} is too large for a list of incidents. Choose another.` : undefined,
    );
    if (isTooLarge) return;
    file
      .text()
      .then(setText, () => setFileError(`${file.name} could not be read. Choose it again.`));
  };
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
        hint={`CSV or JSON with a start and an end for each. ${advice(series)}`}
        value={text}
        onChange={setText}
      />
      <div className="row">
        <Button compact icon={FolderOpen} onClick={() => picker.current?.click()}>
          Choose a file…
        </Button>
        <input
          ref={picker}
          type="file"
          hidden
          aria-label="File of incidents"
          onChange={({ target }) => {
            open(target.files?.[0]);
            target.value = '';
          }}
        />
      </div>
      {fileError && <Notice tone="critical">{fileError}</Notice>}
    </ActionDialog>
  );
}
