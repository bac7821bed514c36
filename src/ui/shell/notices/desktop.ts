import { desktopMessage } from '../../../core/alerts/messages';
import type { Desktop } from '../../../workspace/outbox';
import { go, href } from '../address';

const SHOW_LIMIT_MS = 4000;
const UNSUPPORTED =
  'This browser shows no desktop notifications here. They need https or localhost, on a computer.';

/**
 * Says why no desktop notification can be shown at present. `howToAsk` is the remedy to give if the
 * user has neither allowed nor blocked them yet.
 */
export function desktopProblem(
  howToAsk: string = 'Choose “Send a test” in Settings to be asked.',
): string | undefined {
  if (typeof Notification === 'undefined' || !isSecureContext) return UNSUPPORTED;
  if (Notification.permission === 'granted') return undefined;
  return Notification.permission === 'denied'
    ? 'The browser blocks notifications from Waver. Allow them in its site settings.'
    : `Notifications have not been allowed yet. ${howToAsk}`;
}

/** Call this from a click, because browsers show their permission prompt only then. */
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
      const { title, body } = desktopMessage(notice);
      const shown = new Notification(title, { body, tag: notice.id });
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
