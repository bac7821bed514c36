import { discordMessage, slackMessage, webhookMessage } from '../../core/alerts/messages';
import type { Notice } from '../../core/alerts/notice';
import { readSendResult, type SendResult } from './result';
import { problemWithUrl, type Target } from '../../core/alerts/webhook-target';

const POST_LIMIT_MS = 20_000;
const CHECK_LIMIT_MS = 8000;
const JSON_TYPE = { 'content-type': 'application/json' };

const DOWN: SendResult = {
  state: 'failed',
  retry: true,
  error:
    'Nothing answered. Check the URL, that the receiver is running and that it can be reached from here.',
};
const UNREAD: SendResult = {
  state: 'unconfirmed',
  error:
    'The receiver is up, but the browser could not read its reply. It may lack an Access-Control-Allow-Origin header.',
};

function postOf({ kind, url }: Target, notice: Notice): { url: string; init: RequestInit } {
  if (kind === 'slack') {
    // Slack refuses the preflight that JSON needs.
    return {
      url,
      init: { body: new URLSearchParams({ payload: JSON.stringify(slackMessage(notice)) }) },
    };
  }
  if (kind === 'webhook')
    return { url, init: { headers: JSON_TYPE, body: JSON.stringify(webhookMessage(notice)) } };
  // Otherwise Discord reports success before it has saved the message.
  const waiting = new URL(url);
  waiting.searchParams.set('wait', 'true');
  return {
    url: waiting.href,
    init: { headers: JSON_TYPE, body: JSON.stringify(discordMessage(notice)) },
  };
}

/**
 * One attempt. A browser reports a dead receiver and a reply that it may not read alike, so requests
 * without a body tell them apart, and the notice itself is posted once at most.
 */
export async function sendNotice(
  target: Target,
  notice: Notice,
  { signal }: { signal?: AbortSignal } = {},
): Promise<SendResult> {
  const problem = problemWithUrl(target.url);
  if (problem) return { state: 'failed', retry: false, error: problem };
  const { url, init } = postOf(target, notice);

  // What fetch throws can quote the URL, so it goes no further.
  const request = (limitMs: number, options: RequestInit): Promise<Response | undefined> =>
    fetch(url, {
      redirect: 'manual',
      credentials: 'omit',
      referrerPolicy: 'no-referrer',
      signal: AbortSignal.any([AbortSignal.timeout(limitMs), ...(signal ? [signal] : [])]),
      ...options,
    }).catch(() => undefined);
  const check = (options: RequestInit): Promise<Response | undefined> =>
    request(CHECK_LIMIT_MS, { method: 'HEAD', cache: 'no-store', ...options });
  // Browsers insist that a no-cors request follows redirects.
  const isUp = (): Promise<unknown> => check({ mode: 'no-cors', redirect: 'follow' });

  const inBrowser = 'location' in globalThis;
  if (inBrowser && target.kind === 'webhook' && !(await check({ headers: JSON_TYPE }))) {
    if (!(await isUp())) return DOWN;
    // As text/plain it needs no preflight.
    delete init.headers;
  }
  const response = await request(POST_LIMIT_MS, { method: 'POST', ...init });
  if (response) return readSendResult(response, target);
  return inBrowser && (await isUp()) ? UNREAD : DOWN;
}
