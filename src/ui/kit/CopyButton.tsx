import { Check, Copy, TriangleAlert } from 'lucide-react';
import { useEffect, useState, type ComponentProps, type ReactNode } from 'react';
import { Button } from './Button';

const OUTCOMES = {
  copied: { icon: Check, label: 'Copied' },
  refused: { icon: TriangleAlert, label: 'Could not copy' },
};

interface Props extends Omit<ComponentProps<typeof Button>, 'onClick' | 'icon'> {
  text: () => string | Promise<string>;
}

export function CopyButton({ text, children, ...rest }: Props): ReactNode {
  const [outcome, setOutcome] = useState<keyof typeof OUTCOMES>();
  useEffect(() => {
    if (!outcome) return;
    const timer = setTimeout(() => setOutcome(undefined), 2000);
    return () => clearTimeout(timer);
  }, [outcome]);

  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(await text());
      setOutcome('copied');
    } catch {
      setOutcome('refused');
    }
  };
  const shown = outcome ? OUTCOMES[outcome] : { icon: Copy, label: children };
  return (
    <Button icon={shown.icon} onClick={() => void copy()} aria-live="polite" {...rest}>
      {shown.label}
    </Button>
  );
}
