import { X } from 'lucide-react';
import { useEffect, useRef, type KeyboardEvent, type ReactNode } from 'react';
import type { WorkerApi } from '../../../worker/client';
import type { RunAddress, RunOutcome } from '../../../workspace/probes';
import type { ShownCell } from '../../../workspace/suites';
import { useQuery } from '../../data/use-query';
import { IconButton } from '../../kit/Button';
import { deferred } from '../../kit/deferred';
import { Notice } from '../../kit/Notice';
import { setParams } from '../../shell/address';
import { addressOfCell } from './cell-address';
import { CellBadges } from './CellBadges';

const RunView = deferred(async () => (await import('../../probe/result/RunView')).RunView);

/** Reads the answers of a cell. Without one, a cell is the run at its address. */
export type OpenCell = (api: WorkerApi, address: RunAddress) => Promise<RunOutcome | null>;

interface Props {
  cell: string;
  /** The cell and the label of its column, if it is on the page that the grid shows. */
  shown?: { column: string; cell: ShownCell };
  open?: OpenCell;
}

/** Shows the whole result of the cell that the address names. It takes the focus, and gives it back. */
export function CellPanel({ cell, shown, open }: Props): ReactNode {
  const { data, error, pending } = useQuery(addressOfCell(cell), (api, address) =>
    open ? open(api, address) : api.probes.open(address),
  );
  const panel = useRef<HTMLElement>(null);
  useEffect(() => {
    panel.current?.focus({ preventScroll: true });
    // The grid has narrowed, which moves its rows. On a narrow screen the panel takes its place.
    const opener = document.querySelector<HTMLElement>('a.suite-cell[aria-current]');
    (opener?.offsetParent ? opener : panel.current)?.scrollIntoView({ block: 'nearest' });
  }, []);
  const close = (): void => {
    const opener = document.querySelector<HTMLElement>('a.suite-cell[aria-current]');
    setParams({ cell: undefined });
    requestAnimationFrame(() => (opener ?? document.querySelector('main'))?.focus());
  };
  const closeOnEscape = (event: KeyboardEvent): void => {
    // A dialog or a popover inside the panel takes its own Escape.
    if (event.key === 'Escape' && !event.defaultPrevented) close();
  };
  return (
    <section
      ref={panel}
      className="card stack suite-panel"
      aria-label="The open cell"
      tabIndex={-1}
      onKeyDown={closeOnEscape}
    >
      <header>
        <div className="row">
          <h2>{shown?.column ?? 'Answers'}</h2>
          {shown && <CellBadges cell={shown.cell} />}
        </div>
        <IconButton compact icon={X} label="Close the cell" onClick={close} />
      </header>
      {error && <Notice tone="critical">{error}</Notice>}
      {data && (
        <RunView
          endpoint={data.run.endpoint}
          settings={data.run.settings}
          samples={data.run.samples}
          state="finished"
          outcome={data}
        />
      )}
      {!data && !error && !pending && (
        <Notice>These answers are no longer stored. Their series may have been deleted.</Notice>
      )}
    </section>
  );
}
