import { Undo2 } from 'lucide-react';
import { useEffect, useRef, useState, type ComponentProps, type ReactNode } from 'react';
import { Button } from './Button';
import { Notice } from './Notice';

interface Props extends Pick<ComponentProps<typeof Notice>, 'tone' | 'children'> {
  onUndo: () => void;
}

/** Says what was just done, and offers to take it back. It goes below a list, so no row moves. */
export function UndoNotice({ tone, onUndo, children }: Props): ReactNode {
  const status = useRef<HTMLDivElement>(null);
  const said = typeof children === 'string' ? children : undefined;
  // The control that had the focus may have gone with its row.
  useEffect(() => {
    if (document.activeElement === document.body) status.current?.focus({ preventScroll: true });
  }, [said]);
  const undo = (
    <Button compact icon={Undo2} onClick={onUndo}>
      Undo
    </Button>
  );
  return (
    <div className="undo-notice" role="status" tabIndex={-1} ref={status} data-single-clicks>
      <Notice tone={tone} action={undo}>
        {children}
      </Notice>
    </div>
  );
}

interface Removal<Value> {
  what: string;
  before: Value;
  /** The value that it left, as JSON. It is known only once the form's owner has passed that back. */
  after?: string;
}

/**
 * Removals from a value in a form, which can be undone, latest first, until the value is changed in
 * another way. `remove` takes the value without the part, and the part's name.
 */
export function useRemovals<Value>(
  value: Value,
  onChange: (value: Value) => void,
): { remove: (what: string, rest: Value) => void; undoNotice: ReactNode } {
  const [removals, setRemovals] = useState<Removal<Value>[]>([]);
  const last = removals.at(-1);
  const now = last && JSON.stringify([value]);
  if (last && last.after === undefined && now !== JSON.stringify([last.before]))
    setRemovals(removals.with(-1, { ...last, after: now }));
  const standing = last?.after === now ? removals : [];
  const undo = ({ before }: Removal<Value>): void => {
    setRemovals(removals.slice(0, -1));
    onChange(before);
  };
  return {
    remove: (what, rest) => {
      if (JSON.stringify(rest) !== JSON.stringify(value))
        setRemovals([...standing, { what, before: value }]);
      onChange(rest);
    },
    undoNotice: last && standing.length > 0 && (
      <UndoNotice onUndo={() => undo(last)}>{`Removed ${last.what}.`}</UndoNotice>
    ),
  };
}
