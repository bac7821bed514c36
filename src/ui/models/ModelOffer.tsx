import { Download } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import {
  BROWSER_MODELS,
  chatModelsIn,
  downloadBytes,
  fileUrl,
  type ModelId,
} from '../../core/browser-models';
import { needsCompatBuild, whyNoModelRuns } from '../../core/wasm-support';
import { useWorkspace } from '../data/workspace';
import { Button } from '../kit/Button';
import { FileButton } from '../kit/FileButton';
import { formatBytes } from '../kit/format';
import { Notice } from '../kit/Notice';
import { TaskProgress } from '../kit/TaskProgress';
import { addFromDisk, cancelAdding, download, useAdding, type OnAdded } from './model-store';

const COMPAT_RUNTIME_BYTES = 19_200_000;

interface Props {
  id: ModelId;
  primary?: boolean;
  onAdded?: OnAdded;
}

/** The two ways to get a model that this browser lacks. Nothing is fetched until one is chosen. */
export function ModelOffer({ id, primary, onAdded }: Props): ReactNode {
  const model = BROWSER_MODELS[id];
  const adding = useAdding((state) => state[id]) ?? { running: false };
  const isChat = id === 'chat';
  const hasChat = useWorkspace(({ models }) =>
    chatModelsIn(models).some(({ source }) => source === 'download'),
  );
  const obstacle = whyNoModelRuns();
  if (obstacle) return <Notice tone="warn">{obstacle}</Notice>;
  const runtimeBytes = isChat && needsCompatBuild() ? COMPAT_RUNTIME_BYTES : model.runtimeBytes;
  return (
    <div className="stack tight" role="group" aria-label={`Get the ${model.label.toLowerCase()}`}>
      <div className="row">
        <Button
          compact
          variant={primary ? 'primary' : 'plain'}
          icon={Download}
          disabled={adding.running || (isChat && hasChat)}
          onClick={() => void download(id, onAdded)}
        >
          Download {isChat && 'SmolLM2 '}({formatBytes(downloadBytes(model))})
        </Button>
        <FileButton
          multiple={!isChat}
          label={`${isChat ? 'File' : 'Files'} of the ${model.label.toLowerCase()}`}
          disabled={adding.running}
          onFiles={(...files) => void addFromDisk(id, files, onAdded)}
        />
      </div>
      <TaskProgress task={adding} onCancel={() => cancelAdding(id)} />
      {adding.error && <Notice tone="critical">{adding.error}</Notice>}
      <p className="muted small">
        Fetched once from {new URL(model.hub).host}, with a {formatBytes(runtimeBytes)} runtime from
        Waver’s host. It then works offline. From disk, choose{' '}
        {Object.values(model.files).map((file, index) => (
          <Fragment key={file.path}>
            {index > 0 && ' and '}
            <a href={fileUrl(model, file)} target="_blank" rel="noreferrer">
              {file.path.split('/').at(-1)}
            </a>
          </Fragment>
        ))}
        , or {isChat ? 'any chat model’s GGUF file' : 'a copy that you made'}.
      </p>
    </div>
  );
}
