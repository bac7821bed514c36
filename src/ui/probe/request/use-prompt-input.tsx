import { useRef, useState, type ReactNode } from 'react';
import type { RequestDraft } from '../../../core/probes/input/pasted-request';
import { looksLikeRequest, withPrompt } from '../../../core/probes/request';
import type { SuitePrompt } from '../../../core/probes/suite';
import { deferred } from '../../kit/deferred';
import type { TextBoxProps } from '../../kit/TextBox';

const PasteNotice = deferred(async () => (await import('./PasteNotice')).PasteNotice);

/** Returns the props of a prompt's box, into which a request may be pasted, and the notice below it. */
export function usePromptInput<Settings extends SuitePrompt>(
  { settings, unread }: RequestDraft<Settings>,
  onChange: (editing: RequestDraft<Settings>) => void,
): { input: TextBoxProps; notice: ReactNode } {
  const [beforePaste, setBeforePaste] = useState<RequestDraft>();
  const isPasting = useRef(false);
  const wasRequest = looksLikeRequest(settings.prompt);
  const [isNeeded, setNeeded] = useState(false);
  if (wasRequest && !isNeeded) setNeeded(true);
  const type = (prompt: string): void => {
    const hasArrived = looksLikeRequest(prompt) && (isPasting.current || !wasRequest);
    isPasting.current = false;
    setBeforePaste(hasArrived ? { settings, unread } : undefined);
    onChange({ settings: withPrompt(settings, prompt), unread });
  };
  return {
    input: { value: settings.prompt, onChange: type, onPaste: () => (isPasting.current = true) },
    notice: isNeeded && (
      <PasteNotice
        {...{ settings, unread, beforePaste }}
        onChange={(next) => onChange(next as RequestDraft<Settings>)}
      />
    ),
  };
}
