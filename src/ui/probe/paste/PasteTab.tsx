import type { ReactNode } from 'react';

export function PasteTab(): ReactNode {
  return null;
}
