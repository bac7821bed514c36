import { Download, Upload } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { plural } from '../../core/text';
import type { BackupHead } from '../../io/storage/backup-file';
import { Button } from '../kit/Button';
import { download } from '../kit/download';
import { FileButton } from '../kit/FileButton';
import { formatBytes } from '../kit/format';
import { formatTime } from '../kit/time';
import { Notice } from '../kit/Notice';
import { TaskProgress } from '../kit/TaskProgress';
import { useTask } from '../data/use-task';
import { useLastBackup } from './last-backup';
import { RestoreDialog } from './RestoreDialog';
import { SettingsSection } from './SettingsSection';

export function BackupSection(): ReactNode {
  const last = useLastBackup((state) => state.time);
  const task = useTask();
  const [chosen, setChosen] = useState<{ file: File; head: BackupHead }>();
  const [result, setResult] = useState<{ tone: 'ok' | 'warn'; text: string }>();

  const backUp = async (): Promise<void> => {
    setResult(undefined);
    const done = await task.run((api, work) => api.backup.write(work));
    if (!done) return;
    const { file, createdAt, leftOut } = done.value;
    download(file, `waver-${new Date(createdAt).toISOString().slice(0, 10)}`, 'waver');
    const text = `A backup of ${formatBytes(file.size)} went to your downloads.`;
    const lack = `It lacks ${plural(leftOut, 'stored item')} that could not be read.`;
    setResult(leftOut > 0 ? { tone: 'warn', text: `${text} ${lack}` } : { tone: 'ok', text });
    useLastBackup.setState({ time: createdAt });
  };

  const inspect = async (file: File): Promise<void> => {
    setResult(undefined);
    const done = await task.run((api) => api.backup.inspect(file));
    if (done) setChosen({ file, head: done.value });
  };

  const reportRestored = ({ contents, createdAt }: BackupHead): void => {
    useLastBackup.setState({ time: Math.max(createdAt, last ?? 0) });
    const paused = contents.monitors > 0 ? ' Its monitors are paused until you resume them.' : '';
    setResult({ tone: 'ok', text: `The backup was restored.${paused}` });
  };

  return (
    <SettingsSection
      title="Backup"
      description={
        <>
          One file with everything but keys and webhook URLs.
          <br />
          {last === undefined ? 'No backup yet.' : `Last backup: ${formatTime(last)}.`}
        </>
      }
      action={
        <div className="row">
          <Button icon={Download} onClick={() => task.running || void backUp()}>
            Back up
          </Button>
          <FileButton
            label="Backup file"
            compact={false}
            icon={Upload}
            disabled={task.running}
            onFiles={(file) => void inspect(file)}
          >
            Restore
          </FileButton>
        </div>
      }
    >
      <TaskProgress task={task} onCancel={task.cancel} />
      {task.error && <Notice tone="critical">{task.error}</Notice>}
      {/* Deleting everything forgets the date, and the news of that backup with it. */}
      {result && last !== undefined && (
        <div role="status">
          <Notice tone={result.tone}>{result.text}</Notice>
        </div>
      )}
      {chosen && (
        <RestoreDialog
          {...chosen}
          onRestored={() => reportRestored(chosen.head)}
          onClose={() => setChosen(undefined)}
        />
      )}
    </SettingsSection>
  );
}
