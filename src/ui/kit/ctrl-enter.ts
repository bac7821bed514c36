import { useEffect, type KeyboardEvent as ReactKeyboardEvent, type RefObject } from 'react';

function submitIfCtrlEnter(event: KeyboardEvent | ReactKeyboardEvent, form: HTMLFormElement): void {
  if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  event.stopPropagation();
  if (!event.repeat) form.requestSubmit();
}

/** A form's `onKeyDown`: Ctrl or Cmd+Enter inside the form submits it. */
export function submitOnCtrlEnter(event: ReactKeyboardEvent<HTMLFormElement>): void {
  submitIfCtrlEnter(event, event.currentTarget);
}

/**
 * For a screen's main form: Ctrl or Cmd+Enter submits it from anywhere, except from another form or
 * while a dialog is open.
 */
export function useCtrlEnterAnywhere(form: RefObject<HTMLFormElement | null>): void {
  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void => {
      const around = event.target instanceof Element ? event.target.closest('form') : null;
      if (!form.current || (around && around !== form.current)) return;
      if (!document.querySelector('.dialog')) submitIfCtrlEnter(event, form.current);
    };
    // Captured, so that a code editor does not take the keys first.
    addEventListener('keydown', onKeyDown, { capture: true });
    return () => removeEventListener('keydown', onKeyDown, { capture: true });
  }, [form]);
}
