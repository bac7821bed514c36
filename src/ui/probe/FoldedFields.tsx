import { useEffect, useRef, type ReactNode } from 'react';
import { Disclosure } from '../kit/Disclosure';

interface Props {
  summary: ReactNode;
  hasError: boolean;
  children: ReactNode;
}

/** Unfolds when a field inside is wrong, and stays open while that is mended. */
export function FoldedFields({ summary, hasError, children }: Props): ReactNode {
  const box = useRef<HTMLDivElement>(null);
  const unfold = (): void => box.current?.querySelector('details')?.setAttribute('open', '');
  useEffect(() => {
    if (hasError) unfold();
  }, [hasError]);
  return (
    <div ref={box} onInvalidCapture={unfold}>
      <Disclosure summary={summary}>{children}</Disclosure>
    </div>
  );
}
