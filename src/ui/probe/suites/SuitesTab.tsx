import type { ReactNode } from 'react';

export function SuitesTab(): ReactNode {
  return null;
}
