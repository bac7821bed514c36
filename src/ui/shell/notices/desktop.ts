import type { Desktop } from '../../../workspace/outbox';
import { go, href } from '../address';

const SHOW_LIMIT_MS = 4000;
const UNSUPPORTED =
  'This browser shows no desktop notifications here. They need https or localhost, on a computer.';

/** Why none can be shown at present. `howToAsk` is the remedy where the browser has no answer yet. */
export function desktopProblem(
  howToAsk: string = 'Choose “Send a test” in Settings to be asked.',
): string | undefined {
  if (typeof Notification === 'undefined' || !isSecureContext) return UNSUPPORTED;
  if (Notification.permission === 'granted') return undefined;
  return Notification.permission === 'denied'
    ? 'The browser blocks notifications from Waver. Allow them in its site settings.'
    : `Notifications have not been allowed yet. ${howToAsk}`;
}

/** Browsers ask only in answer to a click. */
export async function askForDesktop(): Promise<void> {
  if (typeof Notification !== 'undefined' && Notification.permission === 'default') {
    await Notification.requestPermission();
  }
}

export const showOnDesktop: Desktop = (notice, firingId) =>
  new Promise((resolve) => {
    const fail = (error: string): void => resolve({ state: 'failed', retry: false, error });
    const problem = desktopProblem();
    if (problem) return fail(problem);
    try {
      const shown = new Notification(`Waver: ${notice.rule}`, {
        body: notice.message,
        tag: notice.id,
      });
      shown.onshow = () => resolve({ state: 'sent' });
      shown.onerror = () =>
        fail('The system refused the notification. Check its notification settings.');
      shown.onclick = () => {
        focus();
        if (firingId) go(href('timeline', { firing: firingId }));
        shown.close();
      };
      const error = 'The browser did not say whether it showed the notification.';
      setTimeout(() => resolve({ state: 'unconfirmed', error }), SHOW_LIMIT_MS);
    } catch {
      fail(UNSUPPORTED);
    }
  });
