import { useEffect, useRef, useState, type ReactNode } from 'react';
import { Disclosure } from '../kit/Disclosure';

interface Props {
  summary: ReactNode;
  /** A few words on what the fields hold. */
  gist?: string;
  hasError: boolean;
  /** Whether the fields are drawn only once they have been unfolded. */
  lazy?: boolean;
  /** Whether the fields start in view. */
  unfolded?: boolean;
  children: ReactNode;
}

/** Unfolds when a field inside is wrong, and stays open while that is mended. */
export function FoldedFields({
  summary,
  gist,
  hasError,
  lazy,
  unfolded,
  children,
}: Props): ReactNode {
  const box = useRef<HTMLDivElement>(null);
  const [isDrawn, setDrawn] = useState(!lazy);
  if (hasError && !isDrawn) setDrawn(true);
  const unfold = (): void => box.current?.querySelector('details')?.setAttribute('open', '');
  useEffect(() => {
    if (hasError) unfold();
  }, [hasError]);
  return (
    <div ref={box} onInvalidCapture={unfold}>
      <Disclosure
        summary={
          <>
            {summary} {gist && <span className="settings-gist small truncate">{gist}</span>}
          </>
        }
        open={unfolded}
        onToggle={() => setDrawn(true)}
      >
        {isDrawn && children}
      </Disclosure>
    </div>
  );
}
