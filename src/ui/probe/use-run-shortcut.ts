import type { RefObject } from 'react';
import { useCtrlEnterAnywhere } from '../kit/ctrl-enter';

/** Ctrl or Cmd+Enter submits the form from inside it, and from outside if it is the main one. */
export function useRunShortcut(form: RefObject<HTMLFormElement | null>, isMain: boolean): void {
  useCtrlEnterAnywhere(form, (element) => {
    const focused = document.activeElement;
    // On a link in the results, the keys open it in a new tab.
    return isMain ? !focused?.matches('[role=tabpanel] a') : element.contains(focused);
  });
}
