import {
  useEffect,
  useEffectEvent,
  type KeyboardEvent as ReactKeyboardEvent,
  type RefObject,
} from 'react';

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
 * For a screen's main form: Ctrl or Cmd+Enter submits it from anywhere, except from another form,
 * while a dialog is open, or where `applies` says no.
 */
export function useCtrlEnterAnywhere(
  form: RefObject<HTMLFormElement | null>,
  applies: (form: HTMLFormElement) => boolean = () => true,
): void {
  const onKeyDown = useEffectEvent((event: KeyboardEvent): void => {
    const around = event.target instanceof Element ? event.target.closest('form') : null;
    if (!form.current || (around && around !== form.current) || !applies(form.current)) return;
    if (!document.querySelector('.dialog')) submitIfCtrlEnter(event, form.current);
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKeyDown(event);
    // The keys are captured, so that a code editor does not take them first.
    addEventListener('keydown', listener, { capture: true });
    return () => removeEventListener('keydown', listener, { capture: true });
  }, []);
}
