import type { ReactNode } from 'react';
import { chatModelsIn } from '../../core/browser-models';
import { useTask } from '../data/use-task';
import { useWorkspace } from '../data/workspace';
import { Button } from '../kit/Button';
import { Notice } from '../kit/Notice';
import { giveEndpoint } from './chat-endpoint';
import { ModelOffer } from './ModelOffer';

/** The way to a first probe for someone who has no endpoint. */
export function ChatStart(): ReactNode {
  const kept = chatModelsIn(useWorkspace((state) => state.models));
  const task = useTask();
  return (
    <div className="stack tight">
      <strong>Try a model in this browser</strong>
      <p className="muted small">
        No key and no server. SmolLM2 is a small model: slow here and often wrong, but enough to
        show what Waver does.
      </p>
      {kept.map(({ name }) => (
        <Button
          key={name}
          title={name}
          onClick={() => void task.run((api) => giveEndpoint(api, name))}
        >
          <span className="truncate">Use {name}</span>
        </Button>
      ))}
      {task.error && <Notice tone="critical">{task.error}</Notice>}
      <ModelOffer id="chat" primary={kept.length === 0} onAdded={giveEndpoint} />
    </div>
  );
}
