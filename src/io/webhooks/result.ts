import { mapIn, parseJson } from '../../core/json';
import type { ReceiverTraits, Target } from '../../core/alerts/webhook-target';

export interface SendResult {
  state: 'sent' | 'unconfirmed' | 'failed';
  /** The reason in words for the user. It never holds any part of the URL. */
  error?: string;
  /** The fault may pass, so the notice is worth another attempt. */
  retry?: boolean;
  /** How long the receiver asked to be left alone, in milliseconds. */
  retryAfterMs?: number;
  /** The webhook no longer exists, and its service punishes further calls. */
  gone?: boolean;
  /** What is known of the receiver after this attempt. The caller passes it to the next one. */
  traits?: ReceiverTraits;
}

const LONGEST_WAIT_MS = 3_600_000;
const SERVICES = { slack: 'Slack', discord: 'Discord', webhook: 'The receiver' };

function askedWait(response: Response, body: string): number | undefined {
  const asked = mapIn(parseJson(body)).retry_after ?? response.headers.get('retry-after');
  if (typeof asked !== 'number' && typeof asked !== 'string') return undefined;
  const ms = Number.isNaN(Number(asked))
    ? Date.parse(String(asked)) - Date.now()
    : Number(asked) * 1000;
  return ms > 0 ? Math.min(Math.ceil(ms), LONGEST_WAIT_MS) : undefined;
}

function remedy(status: number, { kind }: Target): string {
  if (status === 400 && kind === 'discord')
    return 'For a forum channel, add ?thread_id= to the URL.';
  if (status === 400 || status === 415 || status === 422)
    return 'Check that the kind of channel suits the URL.';
  return 'Check that the webhook still exists and that its URL is whole.';
}

export async function readSendResult(response: Response, target: Target): Promise<SendResult> {
  const { status } = response;
  if (response.ok) {
    await response.body?.cancel().catch(() => {});
    return { state: 'sent' };
  }
  const service = SERVICES[target.kind];
  const body = await response.text().catch(() => '');
  // A browser gives a redirect the status 0.
  if (status < 400) {
    return {
      state: 'failed',
      retry: false,
      error: `${service} answered with a redirect. Enter the final URL.`,
    };
  }
  // Only Slack's short codes are quoted: any other body may echo the URL.
  const isCode =
    target.kind === 'slack' && /^[a-z_]{1,48}$/.test(body) && !target.url.includes(body);
  const answered = `${service} answered ${status}${isCode ? ` (${body})` : ''}`;
  if (status >= 500 || [408, 425, 429].includes(status)) {
    const error = `${answered}: ${status === 429 ? 'too many messages' : 'a fault on its side'}.`;
    return { state: 'failed', retry: true, retryAfterMs: askedWait(response, body), error };
  }
  const gone = target.kind === 'discord' && (status === 404 || status === 401);
  return { state: 'failed', retry: false, gone, error: `${answered}. ${remedy(status, target)}` };
}
