import { Check, Copy, TriangleAlert } from 'lucide-react';
import { useEffect, useState, type ComponentProps, type ReactNode } from 'react';
import { messageOf } from '../../core/text';
import { Button } from './Button';

const COPIED_SHOWN_MS = 2000;

interface Props extends Omit<ComponentProps<typeof Button>, 'onClick' | 'icon'> {
  text: () => string | Promise<string>;
}

/**
 * WebKit allows a write only while the click is being handled. The write therefore starts at once,
 * and the clipboard is given a promise of the text.
 */
async function writeToClipboard(text: string | Promise<string>): Promise<void> {
  // Firefox has had ClipboardItem only since version 127.
  if (typeof ClipboardItem === 'undefined') return navigator.clipboard.writeText(await text);
  const blob = Promise.resolve(text).then((ready) => new Blob([ready], { type: 'text/plain' }));
  await Promise.all([blob, navigator.clipboard.write([new ClipboardItem({ 'text/plain': blob })])]);
}

export function CopyButton({ text, children, ...rest }: Props): ReactNode {
  // A failure stays until the next try, or the user would paste whatever was copied before.
  const [outcome, setOutcome] = useState<{ failure?: string }>();
  useEffect(() => {
    if (!outcome || outcome.failure !== undefined) return;
    const timer = setTimeout(() => setOutcome(undefined), COPIED_SHOWN_MS);
    return () => clearTimeout(timer);
  }, [outcome]);

  const copy = async (): Promise<void> => {
    setOutcome(undefined);
    try {
      await writeToClipboard(text());
      setOutcome({});
    } catch (error) {
      setOutcome({ failure: messageOf(error) });
    }
  };
  const shown = !outcome
    ? { icon: Copy, children }
    : outcome.failure === undefined
      ? { icon: Check, children: 'Copied' }
      : { icon: TriangleAlert, children: 'Could not copy. Try again', title: outcome.failure };
  return <Button onClick={() => void copy()} aria-live="polite" {...rest} {...shown} />;
}
