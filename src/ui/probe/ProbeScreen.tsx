import type { ReactNode } from 'react';

export default function ProbeScreen(): ReactNode {
  return (
    <div className="page">
      <h1>Probe</h1>
    </div>
  );
}
