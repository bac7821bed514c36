import { Pencil } from 'lucide-react';
import type { ReactNode } from 'react';
import { LinkButton } from '../../kit/Button';
import { Notice } from '../../kit/Notice';
import { href } from '../../shell/address';
import { NEW_SUITE, useDrafts } from './drafts';

/** Leads back to unsaved work on a suite or, without an id, on a new one. */
export function DraftNotice({ suiteId }: { suiteId?: string }): ReactNode {
  const name = useDrafts(({ drafts }) => drafts[suiteId ?? NEW_SUITE]?.name.trim());
  if (name === undefined) return null;
  return (
    <Notice
      icon={Pencil}
      action={
        <LinkButton compact href={href('suites', { suite: suiteId, tab: 'edit' })}>
          Go on writing
        </LinkButton>
      }
    >
      {suiteId
        ? 'This suite has edits that are not saved. A run does not use them.'
        : `${name ? `“${name}”` : 'A new suite'} is not saved yet.`}
    </Notice>
  );
}
