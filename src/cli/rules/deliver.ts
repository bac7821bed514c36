import { setTimeout as sleep } from 'node:timers/promises';
import { name, version } from '../../../package.json';
import type { Notice } from '../../core/alerts/notice';
import { plural } from '../../core/text';
import type { SendResult } from '../../io/webhooks/result';
import { sendNotice } from '../../io/webhooks/send';
import { kindOfUrl, problemWithUrl, type Target } from '../../core/alerts/webhook-target';
import type { Queue } from '../state/format';
import { Failure, warn, type Terminal } from '../terminal';

const RETRY_AFTER_MS = [250, 750];
/** A receiver that asks for a longer pause is left to the next run. */
const LONGEST_PAUSE_MS = 10_000;
const LONG_OUTBOX = 100;
const MOST_GIVEN_UP = 100;
/**
 * Discord may block a request that does not name its client as `DiscordBot (url, version)`. Waver
 * has no home page, so the URL is its package URL.
 */
const DISCORD_HEADERS = { 'user-agent': `DiscordBot (pkg:npm/${name}, ${version})` };

export function webhookOf(url: string): Target {
  const problem = problemWithUrl(url);
  if (problem) throw new Failure(`${problem} (--webhook)`);
  return { kind: kindOfUrl(url), url };
}

async function sendWithRetries(webhook: Target, notice: Notice): Promise<SendResult> {
  const headers = webhook.kind === 'discord' ? DISCORD_HEADERS : undefined;
  let outcome = await sendNotice(webhook, notice, headers);
  for (const pause of RETRY_AFTER_MS) {
    const asked = outcome.retryAfterMs ?? 0;
    if (!outcome.retry || asked > LONGEST_PAUSE_MS) break;
    await sleep(Math.max(pause, asked));
    outcome = await sendNotice(webhook, notice, headers);
  }
  return outcome;
}

function givingUp({ episode, message }: Notice, error: string | undefined): string {
  return `Gave up on a notice, since the receiver refused it and took a later one. ${error} It is kept under "givenUp" in the state file. At episode ${episode}: ${message}`;
}

/** A refused notice is not worth sending again, but the receiver may still take a different one. */
const isRefusal = ({ state, retry, gone }: SendResult): boolean =>
  state === 'failed' && !retry && !gone;

/**
 * Sends in order up to the first failure, telling `keep` what is left. True if all of it arrived.
 *
 * A status cannot tell a bad notice from a bad URL. So when two runs in a row are refused the same
 * notice, those behind it are tried, and it is given up only once the receiver takes one of them.
 */
export async function deliver(
  webhook: Target,
  { outbox, refusedId, givenUp }: Queue,
  keep: (queue: Queue) => Promise<void>,
  terminal: Terminal,
): Promise<boolean> {
  const lost = [...givenUp];
  let refused: { notice: Notice; error?: string }[] = [];
  let [next, passesOver] = [0, false];
  let failure: string | undefined;
  const save = (): Promise<void> =>
    keep({
      outbox: [...refused.map(({ notice }) => notice), ...outbox.slice(next)],
      refusedId: refused[0]?.notice.id ?? (next === 0 ? refusedId : undefined),
      givenUp: lost.slice(-MOST_GIVEN_UP),
    });

  // Each save writes the whole state, which would cost more than sending a long outbox. Such an
  // outbox is saved at most a hundred times on its way down to the last hundred notices.
  const stride = Math.max(LONG_OUTBOX, Math.ceil(outbox.length / LONG_OUTBOX));

  for (const notice of outbox) {
    const outcome = await sendWithRetries(webhook, notice);
    failure = outcome.error;
    if (outcome.state === 'failed' && !isRefusal(outcome)) break;
    next++;
    if (isRefusal(outcome)) {
      refused.push({ notice, error: outcome.error });
      passesOver ||= notice.id === refusedId;
      if (passesOver) continue;
      break;
    }
    for (const each of refused) {
      warn(terminal, givingUp(each.notice, each.error));
      lost.push(each.notice);
    }
    refused = [];
    const left = outbox.length - next;
    if (left < LONG_OUTBOX || left % stride === 0) await save();
  }

  const waiting = refused.length + outbox.length - next;
  if (waiting > 0) {
    await save();
    const count = plural(waiting, 'notice waits', 'notices wait');
    warn(terminal, `Delivery failed. ${failure} ${count} for the next run.`);
  }
  return waiting === 0 && lost.length === givenUp.length;
}
