import { discordMessage, slackMessage, webhookMessage } from '../../core/alerts/messages';
import type { Notice } from '../../core/alerts/notice';
import {
  kindOfUrl,
  problemWithUrl,
  type ReceiverTraits,
  type Target,
} from '../../core/alerts/webhook-target';
import { readSendResult, type SendResult } from './result';

const POST_LIMIT_MS = 20_000;
const CHECK_LIMIT_MS = 8000;
const JSON_TYPE = { 'content-type': 'application/json' };

const DOWN: SendResult = {
  state: 'failed',
  retry: true,
  error:
    'Nothing answered. Check the URL, that the receiver is running and that it can be reached from here.',
};
const TIMED_OUT: SendResult = {
  state: 'failed',
  retry: true,
  error: `The receiver did not answer within ${POST_LIMIT_MS / 1000} seconds.`,
};
const REPLY_LOST: SendResult = {
  state: 'failed',
  retry: true,
  error:
    'No readable reply came. Check that the receiver, and any gateway before it, is running and still sends its CORS headers.',
};
const UNCONFIRMED: SendResult = {
  state: 'unconfirmed',
  error:
    'Something answered, but the browser could not read the reply. The receiver may lack an Access-Control-Allow-Origin header.',
};

interface Post {
  url: string;
  headers?: Record<string, string>;
  body: string | URLSearchParams;
}

function buildPost({ kind, url }: Target, notice: Notice): Post {
  // Slack refuses the preflight that JSON needs, so it is sent a form.
  if (kind === 'slack')
    return { url, body: new URLSearchParams({ payload: JSON.stringify(slackMessage(notice)) }) };
  if (kind === 'webhook')
    return { url, headers: JSON_TYPE, body: JSON.stringify(webhookMessage(notice)) };
  // Without `wait`, Discord reports success before it has saved the message.
  const waiting = new URL(url);
  waiting.searchParams.set('wait', 'true');
  return { url: waiting.href, headers: JSON_TYPE, body: JSON.stringify(discordMessage(notice)) };
}

/** Resolves to nothing where fetch throws, because its error can quote the secret URL. */
function request(url: string, options: RequestInit): Promise<Response | undefined> {
  return fetch(url, {
    redirect: 'manual',
    credentials: 'omit',
    referrerPolicy: 'no-referrer',
    ...options,
  }).catch(() => undefined);
}

function check(url: string, options: RequestInit = {}): Promise<Response | undefined> {
  const signal = AbortSignal.timeout(CHECK_LIMIT_MS);
  return request(url, { method: 'HEAD', cache: 'no-store', signal, ...options });
}

async function isUp(url: string): Promise<boolean> {
  // Browsers insist that a no-cors request follows redirects.
  return (await check(url, { mode: 'no-cors', redirect: 'follow' })) !== undefined;
}

/** A browser can hand over a redirect that has no CORS headers, so a redirect proves nothing. */
function isReadable(response: Response | undefined): boolean {
  return response !== undefined && response.type !== 'opaqueredirect';
}

/**
 * Slack and Discord let a page read their successes. Other chat servers take Slack's format without
 * CORS headers, and would show a notice again at every retry, so for Slack the host decides.
 */
function isKnownService({ kind, url }: Target): boolean {
  return kind === 'discord' || (kind === 'slack' && kindOfUrl(url) === 'slack');
}

/**
 * A browser reports a dead receiver, a reset connection, a gateway's error page and a success
 * without CORS headers all as the same error. Only a receiver that is up, and has never given a
 * readable reply, gets the benefit of that doubt.
 */
async function sendFromBrowser(target: Target, { url, ...post }: Post): Promise<SendResult> {
  let { readable, takesJson } = target;
  if (target.kind === 'webhook' && !takesJson) {
    let reply = await check(url, { headers: JSON_TYPE });
    if (!reply) {
      if (!(await isUp(url))) return DOWN;
      if (!readable && (await check(url))?.ok) readable = true;
      // The first check may have met the end of an outage, which is no reason to give up on JSON.
      if (readable) reply = await check(url, { headers: JSON_TYPE });
    }
    if (isReadable(reply)) takesJson = true;
    // A gateway may add CORS headers to its own refusals, and not to the successes of the receiver.
    if (reply?.ok) readable = true;
    // Without its header the body goes as text/plain, which needs no preflight.
    if (!reply) delete post.headers;
  }

  const signal = AbortSignal.timeout(POST_LIMIT_MS);
  const response = await request(url, { method: 'POST', signal, ...post });
  if (isReadable(response)) readable = true;
  const traits: ReceiverTraits = { readable, takesJson };
  if (response) return { ...(await readSendResult(response, target)), traits };
  if (signal.aborted) return { ...TIMED_OUT, traits };
  if (readable || isKnownService(target)) return { ...REPLY_LOST, traits };
  return (await isUp(url)) ? UNCONFIRMED : DOWN;
}

/**
 * Makes one attempt, in which the notice is posted once at most. `extraHeaders` are sent from Node
 * only, since a browser may not set a User-Agent.
 */
export async function sendNotice(
  target: Target,
  notice: Notice,
  extraHeaders?: Record<string, string>,
): Promise<SendResult> {
  const problem = problemWithUrl(target.url);
  if (problem) return { state: 'failed', retry: false, error: problem };
  const post = buildPost(target, notice);
  if ('location' in globalThis) return sendFromBrowser(target, post);

  const { url, body } = post;
  const headers = { ...post.headers, ...extraHeaders };
  const signal = AbortSignal.timeout(POST_LIMIT_MS);
  const response = await request(url, { method: 'POST', signal, headers, body });
  return response ? readSendResult(response, target) : DOWN;
}
