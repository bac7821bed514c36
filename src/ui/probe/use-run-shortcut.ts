import type { RefObject } from 'react';
import { useCtrlEnterAnywhere } from '../kit/ctrl-enter';

/** Ctrl or Cmd+Enter submits the form from anywhere on its screen. */
export function useRunShortcut(form: RefObject<HTMLFormElement | null>): void {
  // On a link in the results, the keys open it in a new tab.
  useCtrlEnterAnywhere(form, () => !document.activeElement?.matches('main a'));
}
