import { Download } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import { BROWSER_MODELS, downloadBytes, fileUrl, type ModelId } from '../../core/browser-models';
import { Button } from '../kit/Button';
import { FileButton } from '../kit/FileButton';
import { formatBytes } from '../kit/format';
import { Notice } from '../kit/Notice';
import { TaskProgress } from '../kit/TaskProgress';
import { addFromDisk, cancelAdding, download, useAdding } from './model-store';

/** The two ways to get a model that this browser lacks. Nothing is fetched until one is chosen. */
export function ModelOffer({ id, primary }: { id: ModelId; primary?: boolean }): ReactNode {
  const model = BROWSER_MODELS[id];
  const adding = useAdding((state) => state[id]) ?? { running: false };
  return (
    <div className="stack tight" role="group" aria-label={`Get the ${model.label.toLowerCase()}`}>
      <div className="row">
        <Button
          compact
          variant={primary ? 'primary' : 'plain'}
          icon={Download}
          disabled={adding.running}
          onClick={() => void download(id)}
        >
          Download ({formatBytes(downloadBytes(model))})
        </Button>
        <FileButton
          multiple
          label={`Files of the ${model.label.toLowerCase()}`}
          disabled={adding.running}
          onFiles={(...files) => void addFromDisk(id, files)}
        />
      </div>
      <TaskProgress task={adding} onCancel={() => cancelAdding(id)} />
      {adding.error && <Notice tone="critical">{adding.error}</Notice>}
      <p className="muted small">
        Downloads {model.repository} once from {new URL(model.hub).host}, and a{' '}
        {formatBytes(model.runtimeBytes)} runtime from Waver’s own host. It then works offline. From
        disk, choose{' '}
        {Object.values(model.files).map((file, index) => (
          <Fragment key={file.path}>
            {index > 0 && ' and '}
            <a href={fileUrl(model, file)} target="_blank" rel="noreferrer">
              {file.path.split('/').at(-1)}
            </a>
          </Fragment>
        ))}
        , or a copy that you made.
      </p>
    </div>
  );
}
