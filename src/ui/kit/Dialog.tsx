import { X } from 'lucide-react';
import { Dialog as Radix } from 'radix-ui';
import { useState, type KeyboardEvent, type ReactNode } from 'react';
import { IconButton } from './Button';

interface Props {
  title: string;
  wide?: boolean;
  onClose: () => void;
  /** Called by a submit button, by Enter in a field and by Ctrl or Cmd+Enter. */
  onSubmit?: () => void;
  footer: ReactNode;
  children: ReactNode;
}

export function submitOnCtrlEnter(event: KeyboardEvent<HTMLFormElement>): void {
  if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  event.stopPropagation();
  event.currentTarget.requestSubmit();
}

/** Open for as long as it is rendered. */
export function Dialog({ title, wide, onClose, onSubmit, footer, children }: Props): ReactNode {
  const [opener] = useState(() => document.activeElement);
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className="scrim">
          <Radix.Content
            className={wide ? 'dialog wide' : 'dialog'}
            aria-describedby={undefined}
            // A stray click must not throw away what was typed.
            onInteractOutside={(event) => event.preventDefault()}
            onCloseAutoFocus={() => opener instanceof HTMLElement && opener.focus()}
          >
            <header>
              <Radix.Title>{title}</Radix.Title>
              <IconButton icon={X} label="Close" onClick={onClose} />
            </header>
            <form
              onKeyDown={submitOnCtrlEnter}
              onSubmit={(event) => {
                event.preventDefault();
                event.stopPropagation();
                onSubmit?.();
              }}
            >
              <div className="dialog-body stack">{children}</div>
              <footer>{footer}</footer>
            </form>
          </Radix.Content>
        </Radix.Overlay>
      </Radix.Portal>
    </Radix.Root>
  );
}
