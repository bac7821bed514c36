import { X } from 'lucide-react';
import { Dialog as Radix } from 'radix-ui';
import { useState, type ReactNode } from 'react';
import { IconButton } from './Button';
import { submitOnCtrlEnter } from './ctrl-enter';

interface Props {
  title: string;
  wide?: boolean;
  onClose: () => void;
  /** Called by a submit button, by Enter in a field and by Ctrl or Cmd+Enter. */
  onSubmit?: () => void;
  footer: ReactNode;
  children: ReactNode;
}

/** Finds where the focus should return. A menu's items vanish, so its button stands in. */
function focusedControl(): HTMLElement | null {
  const focused = document.activeElement as HTMLElement | null;
  const menuButton = focused?.closest('[role=menu]')?.getAttribute('aria-labelledby');
  return menuButton ? document.getElementById(menuButton) : focused;
}

/** A dialog is open for as long as it is rendered. */
export function Dialog({ title, wide, onClose, onSubmit, footer, children }: Props): ReactNode {
  const [opener] = useState(focusedControl);
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className="scrim">
          <Radix.Content
            className={wide ? 'dialog wide' : 'dialog'}
            aria-describedby={undefined}
            // A stray click must not throw away what was typed.
            onInteractOutside={(event) => event.preventDefault()}
            onCloseAutoFocus={() =>
              (opener?.isConnected ? opener : document.querySelector('main'))?.focus({
                preventScroll: true,
              })
            }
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
