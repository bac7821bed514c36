import type { ReactNode } from 'react';

/** Scrolls sideways when it is too wide, by keyboard too. Give cells of figures the class `number`. */
export function Table({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <div className="table-scroll" role="group" aria-label={label} tabIndex={0}>
      <table className="table" aria-label={label}>
        {children}
      </table>
    </div>
  );
}
