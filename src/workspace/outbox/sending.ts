import type { Notice } from '../../core/alerts/notice';
import type { ChannelRecord } from '../../io/storage/records/notices';
import type { SendResult } from '../../io/webhooks/result';
import { sendNotice } from '../../io/webhooks/send';
import type { Workspace } from '../workspace';

/** Shows a desktop notification. Only a page can bring itself forward when one is clicked. */
export type Desktop = (notice: Notice, firingId?: string) => Promise<SendResult>;

const desktops = new WeakMap<Workspace, Desktop>();

export function attachDesktop(workspace: Workspace, desktop: Desktop): void {
  desktops.set(workspace, desktop);
}

export async function sendOnChannel(
  workspace: Workspace,
  { kind, url = '' }: ChannelRecord,
  notice: Notice,
  firingId?: string,
): Promise<SendResult> {
  if (kind !== 'desktop') return sendNotice({ kind, url }, notice);
  const shown = await desktops
    .get(workspace)?.(notice, firingId)
    .catch(() => undefined);
  return shown ?? { state: 'failed', retry: true, error: 'The page was not ready to show it.' };
}
