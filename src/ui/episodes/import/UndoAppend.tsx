import { Undo2, X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { formatSome, plural } from '../../../core/text';
import type { LastAppend } from '../../../workspace/series';
import { Button, IconButton } from '../../kit/Button';
import { Dialog } from '../../kit/Dialog';
import { Notice } from '../../kit/Notice';
import { formatTime } from '../../kit/time';
import { ActionDialog } from '../../shell/ActionDialog';
import { go, href } from '../../shell/address';
import { useQuery } from '../../data/use-query';
import { createUserStore } from '../../data/user-stores';

const SERIES_LISTED = 8;
const FILES_LISTED = 3;

/** Appends up to this time are no news: they are from before the page was opened, or were dismissed. */
const useSeen = createUserStore(() => ({ until: performance.timeOrigin }));
const dismiss = (): void => useSeen.setState({ until: Date.now() });

function describe({ series, files }: LastAppend): string {
  const count = plural(
    series.reduce((sum, { added }) => sum + added, 0),
    'episode',
  );
  return `${count} from ${files.length > 0 ? formatSome(files, FILES_LISTED) : 'pasted text'}`;
}

interface NoticeProps {
  append: LastAppend;
  onUndo: () => void;
}

export function JustAppended({ append, onUndo }: NoticeProps): ReactNode {
  const until = useSeen((state) => state.until);
  if (append.time <= until || append.obstacle) return null;
  return (
    <Notice
      action={
        <span className="row">
          <Button compact icon={Undo2} onClick={onUndo}>
            Undo…
          </Button>
          <IconButton compact variant="plain" icon={X} label="Hide this note" onClick={dismiss} />
        </span>
      }
    >
      Appended {describe(append)}
      {append.series.length > 1 && ` to ${plural(append.series.length, 'series', 'series')}`}.
    </Notice>
  );
}

interface DialogProps {
  append: LastAppend;
  datasetId: string;
  /** The series on screen, which the undo may delete. */
  seriesName?: string;
  onClose: () => void;
}

export function UndoAppendDialog(props: DialogProps): ReactNode {
  const { append, datasetId, seriesName, onClose } = props;
  const { serial, time, series, obstacle } = append;
  if (obstacle) {
    return (
      <Dialog
        title="This append cannot be undone"
        onClose={onClose}
        footer={<Button onClick={onClose}>Close</Button>}
      >
        <p>{obstacle}</p>
      </Dialog>
    );
  }
  const rest = series.length - SERIES_LISTED;
  return (
    <ActionDialog
      title="Undo the last append?"
      action="Undo append"
      danger
      work={async (api) => {
        await api.imports.undo(serial);
        dismiss();
        if (series.some(({ name, isNew }) => isNew && name === seriesName))
          go(href('episodes', { dataset: datasetId }), 'replace');
      }}
      onClose={onClose}
    >
      <p>
        This takes out {describe(append)}, appended at {formatTime(time, 'minute')}.
      </p>
      <ul className="import-guesses">
        {series.slice(0, SERIES_LISTED).map(({ name, added, isNew }) => (
          <li key={name}>
            “{name}”{' '}
            {isNew ? 'was made by it, and is deleted' : `loses ${plural(added, 'episode')}`}.
          </li>
        ))}
        {rest > 0 && <li>The same goes for {plural(rest, 'more series', 'more series')}.</li>}
      </ul>
      {series.some(({ hasUntimedIncidents }) => hasUntimedIncidents) && (
        <Notice tone="warn">An incident that lies wholly in these episodes is deleted too.</Notice>
      )}
      {series.some(({ isWatched }) => isWatched) && (
        <Notice tone="warn">
          What the rules raised on these episodes goes too. Messages that were already sent cannot
          be taken back.
        </Notice>
      )}
    </ActionDialog>
  );
}

/** The note and its dialog, for a screen that has no menu of the dataset. */
export function UndoOffer({ datasetId }: { datasetId: string }): ReactNode {
  const { data: append } = useQuery(datasetId, async (api, id) => api.imports.lastAppend(id));
  const [undoing, setUndoing] = useState<LastAppend>();
  return (
    <>
      {append && <JustAppended append={append} onUndo={() => setUndoing(append)} />}
      {undoing && (
        <UndoAppendDialog
          append={undoing}
          datasetId={datasetId}
          onClose={() => setUndoing(undefined)}
        />
      )}
    </>
  );
}
