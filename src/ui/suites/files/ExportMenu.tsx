import { Download } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { SuiteSyntax } from '../../../core/suite-file';
import { plural } from '../../../core/text';
import { useTask } from '../../data/use-task';
import { Button } from '../../kit/Button';
import { Dialog } from '../../kit/Dialog';
import { download } from '../../kit/download';
import { Menu } from '../../kit/Menu';
import { Notice } from '../../kit/Notice';
import { TaskProgress } from '../../kit/TaskProgress';

interface Props {
  suiteId: string;
  suiteName: string;
  /** The run on screen, whose results can be exported. */
  suiteRunId?: string;
  compact?: boolean;
}

export function ExportMenu({ suiteId, suiteName, suiteRunId, compact }: Props): ReactNode {
  const task = useTask();
  const [missing, setMissing] = useState(0);
  const saveSuite = async (syntax: SuiteSyntax): Promise<void> => {
    const done = await task.run((api) => api.suiteFiles.exportSuite(suiteId, syntax));
    if (done) download(done.value, suiteName, `suite.${syntax}`);
  };
  const savePrompts = async (): Promise<void> => {
    const done = await task.run((api) => api.suites.exportPrompts(suiteId));
    if (done) download(done.value, suiteName, 'jsonl');
  };
  const saveResults = async (id: string): Promise<void> => {
    const done = await task.run((api, running) => api.suiteFiles.exportResults(id, running));
    if (!done) return;
    const stamp = new Date(done.value.time).toISOString().slice(0, 16).replace(':', '');
    download(done.value.file, `${suiteName} results ${stamp}Z`, 'jsonl');
    setMissing(done.value.missing);
  };
  const close = (): void => {
    task.cancel();
    setMissing(0);
  };
  const items = [
    { label: 'Suite as JSON', onSelect: () => void saveSuite('json') },
    { label: 'Suite as YAML', onSelect: () => void saveSuite('yaml') },
    ...(suiteRunId
      ? [{ label: 'Results of this run', onSelect: () => void saveResults(suiteRunId) }]
      : []),
    { label: 'Prompts only', onSelect: () => void savePrompts() },
  ];
  return (
    <>
      <Menu items={items}>
        <Button compact={compact} icon={Download}>
          Export
        </Button>
      </Menu>
      <TaskProgress task={task} onCancel={task.cancel} />
      {(task.error ?? missing > 0) && (
        <Dialog
          title={task.error ? 'Nothing was exported' : 'Some results are missing'}
          onClose={close}
          footer={<Button onClick={close}>OK</Button>}
        >
          <Notice tone={task.error ? 'critical' : 'warn'}>
            {task.error ?? `The file lacks ${plural(missing, 'cell')} whose answers were deleted.`}
          </Notice>
        </Dialog>
      )}
    </>
  );
}
