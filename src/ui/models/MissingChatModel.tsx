import type { ReactNode } from 'react';
import { chatModelKey } from '../../core/browser-models';
import { useWorkspace } from '../data/workspace';
import { Notice } from '../kit/Notice';
import { giveEndpoint } from './chat-endpoint';
import { ModelOffer } from './ModelOffer';

/** Warns of an endpoint whose model was removed, or did not come along with a backup. */
export function MissingChatModel({ model }: { model: string }): ReactNode {
  const isHere = useWorkspace((state) => chatModelKey(model) in state.models);
  if (isHere) return null;
  return (
    <>
      <Notice tone="warn">
        This endpoint’s model is not in this browser. Add the same file again. Another file gets an
        endpoint of its own.
      </Notice>
      <ModelOffer id="chat" onAdded={giveEndpoint} />
    </>
  );
}
