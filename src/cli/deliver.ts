import { setTimeout as sleep } from 'node:timers/promises';
import type { Notice } from '../core/alerts/notice';
import { plural } from '../core/text';
import type { Outcome } from '../io/webhooks/outcome';
import { sendNotice } from '../io/webhooks/send';
import { kindOfUrl, problemWithUrl, type Target } from '../core/alerts/webhook-target';
import { Failure, warn, type Terminal } from './terminal';

const RETRY_AFTER_MS = [250, 750];
/** A receiver that asks for a longer pause is left to the next run. */
const LONGEST_PAUSE_MS = 10_000;
const LONG_OUTBOX = 100;

export function webhookOf(url: string): Target {
  const problem = problemWithUrl(url);
  if (problem) throw new Failure(`${problem} (--webhook)`);
  return { kind: kindOfUrl(url), url };
}

async function sendWithRetries(webhook: Target, notice: Notice): Promise<Outcome> {
  let outcome = await sendNotice(webhook, notice);
  for (const pause of RETRY_AFTER_MS) {
    const asked = outcome.retryAfterMs ?? 0;
    if (!outcome.retry || asked > LONGEST_PAUSE_MS) break;
    await sleep(Math.max(pause, asked));
    outcome = await sendNotice(webhook, notice);
  }
  return outcome;
}

/** Sends in order up to the first failure, telling `keep` what is left. True if nothing is. */
export async function deliver(
  webhook: Target,
  outbox: Notice[],
  keep: (waiting: Notice[]) => Promise<void>,
  terminal: Terminal,
): Promise<boolean> {
  for (const [index, notice] of outbox.entries()) {
    const { state, error } = await sendWithRetries(webhook, notice);
    if (state === 'failed') {
      await keep(outbox.slice(index));
      const waiting = plural(outbox.length - index, 'notice waits', 'notices wait');
      warn(terminal, `Delivery failed. ${error} ${waiting} for the next run.`);
      return false;
    }
    // Saving a long outbox after every notice would cost more than sending it.
    const left = outbox.length - index - 1;
    if (left < LONG_OUTBOX || left % LONG_OUTBOX === 0) await keep(outbox.slice(index + 1));
  }
  return true;
}
