import type { Notice } from '../../core/alerts/notice';
import type { Draft } from '../../io/storage/draft';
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
  { kind, url = '', readable, takesJson }: ChannelRecord,
  notice: Notice,
  firingId?: string,
): Promise<SendResult> {
  if (kind !== 'desktop') return sendNotice({ kind, url, readable, takesJson }, notice);
  const shown = await desktops
    .get(workspace)?.(notice, firingId)
    .catch(() => undefined);
  return shown ?? { state: 'failed', retry: true, error: 'The page was not ready to show it.' };
}

export function isSameReceiver(a: ChannelRecord, b: ChannelRecord): boolean {
  return a.url === b.url && a.kind === b.kind;
}

/** Stores what an attempt showed about the receiver, and writes nothing if it showed nothing new. */
export function learnFromAttempt(draft: Draft, channel: ChannelRecord, result: SendResult): void {
  const learnt = {
    readable: channel.readable ?? result.traits?.readable,
    takesJson: channel.takesJson ?? result.traits?.takesJson,
    gone: result.gone || (result.state === 'sent' ? undefined : channel.gone),
  };
  const fields = Object.keys(learnt) as (keyof typeof learnt)[];
  if (fields.some((field) => learnt[field] !== channel[field]))
    draft.put('channels', { ...channel, ...learnt });
}
