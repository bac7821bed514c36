import type { RaisedNotice } from './notices-of';

type Snoozable = Pick<RaisedNotice, 'reason' | 'severity' | 'snoozed' | 'firingFrom'>;

/**
 * Takes the new notices of one rule on one series through its snooze. A start or an escalation is
 * withheld, and goes out ahead of the first notice after the snooze. A reminder is dropped. A
 * recovery goes out unless its firing was never announced.
 *
 * The caller keeps `withheld` while its firing is open, and sends it as soon as the snooze is over.
 */
export function throughSnooze<Item extends Snoozable>(
  withheld: Item | undefined,
  raised: readonly Item[],
): { send: Item[]; withheld: Item | undefined } {
  const send: Item[] = [];
  for (const notice of raised) {
    if (withheld?.firingFrom !== notice.firingFrom) withheld = undefined;
    if (!notice.snoozed) {
      send.push(...(withheld ? [withheld] : []), notice);
      withheld = undefined;
    } else if (notice.reason === 'recovered') {
      if (withheld?.reason !== 'crossed') send.push(notice);
      withheld = undefined;
    } else if (notice.reason !== 'reminder') {
      withheld = withheld ? { ...withheld, severity: notice.severity } : notice;
    }
  }
  return { send, withheld };
}
