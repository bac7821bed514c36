import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import type { SidePair } from '../../../workspace/comparisons';
import { useTask } from '../../data/use-task';
import { Button } from '../../kit/Button';
import { CopyButton } from '../../kit/CopyButton';
import { download } from '../../kit/download';
import { Notice } from '../../kit/Notice';

/** The compact form offers only the download. */
export function ReportButtons({ compact, ...pair }: SidePair & { compact?: boolean }): ReactNode {
  const task = useTask();
  const write = (format: 'html' | 'markdown') =>
    task.run((api, work) => api.comparison.report({ ...pair, format }, work));
  const save = async (): Promise<void> => {
    const report = (await write('html'))?.value;
    if (report)
      download(new Blob([report.text], { type: 'text/html' }), `${report.title} report`, 'html');
  };
  const markdown = async (): Promise<string> => {
    const report = (await write('markdown'))?.value;
    if (!report) throw new Error('The report was not written.');
    return report.text;
  };
  return (
    <div className="row">
      <Button compact={compact} icon={Download} onClick={() => void save()}>
        Download report
      </Button>
      {!compact && <CopyButton text={markdown}>Copy as Markdown</CopyButton>}
      {task.error && <Notice tone="critical">{task.error}</Notice>}
    </div>
  );
}
