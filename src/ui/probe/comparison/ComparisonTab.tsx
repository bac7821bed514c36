import type { ReactNode } from 'react';

export function ComparisonTab(): ReactNode {
  return null;
}
