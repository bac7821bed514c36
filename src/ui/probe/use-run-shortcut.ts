import type { RefObject } from 'react';
import { useCtrlEnterAnywhere } from '../kit/ctrl-enter';

/** Ctrl or Cmd+Enter submits the form from inside it, and from outside if it is the main one. */
export function useRunShortcut(form: RefObject<HTMLFormElement | null>, isMain: boolean): void {
  useCtrlEnterAnywhere({
    get current() {
      const focused = document.activeElement;
      // On a link in the results, the keys open it in a new tab.
      const applies = isMain
        ? !focused?.matches('[role=tabpanel] a')
        : form.current?.contains(focused);
      return applies ? form.current : null;
    },
  });
}
