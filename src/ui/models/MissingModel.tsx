import type { ReactNode } from 'react';
import type { MethodId } from '../../core/agreement/methods';
import { LinkButton } from '../kit/Button';
import { Notice } from '../kit/Notice';
import { href } from '../shell/address';
import { useWorkspace } from '../data/workspace';

/** Warns where something is set to `meaning` in a browser that lacks the model. */
export function MissingModel({ method }: { method: MethodId | undefined }): ReactNode {
  const hasModel = useWorkspace((state) => state.models.meaning !== undefined);
  if (method !== 'meaning' || hasModel) return null;
  return (
    <Notice
      tone="warn"
      action={
        <LinkButton compact href={href('settings')}>
          Open Settings
        </LinkButton>
      }
    >
      The meaning model is not in this browser, so prose answers will not be assessed.
    </Notice>
  );
}
