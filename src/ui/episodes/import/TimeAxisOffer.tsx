import { useState, type ReactNode } from 'react';
import { TIME } from '../../../core/episodes/fields';
import { formatCount, plural } from '../../../core/text';
import type { SeriesInfo } from '../../../workspace/series';
import { Button } from '../../kit/Button';
import { Notice } from '../../kit/Notice';
import { ActionDialog } from '../../shell/ActionDialog';
import { useQuery } from '../../data/use-query';
import { afterChart } from '../chart-first';

/** Says why a series that has times has no time axis, and offers to give it one. */
export function TimeAxisOffer({ series }: { series: SeriesInfo }): ReactNode {
  const { id, length, times, columns, filledTimes } = series;
  const lacksAxis = !times && columns.includes(TIME);
  const { data: blanks } = useQuery(lacksAxis ? id : undefined, (api) =>
    afterChart(() => api.imports.countBlankTimes(id)),
  );
  const [asking, setAsking] = useState(false);
  return (
    <>
      {filledTimes !== undefined && (
        <p className="muted small">
          Waver filled in the time of {plural(filledTimes, 'episode')} that came without one.
        </p>
      )}
      {blanks !== undefined && blanks < length && (
        <Notice
          action={
            <Button compact onClick={() => setAsking(true)}>
              Restore time axis…
            </Button>
          }
        >
          This series is charted by episode number, since{' '}
          {blanks > 0
            ? `${formatCount(blanks)} of its ${plural(length, 'episode')} ${blanks === 1 ? 'has' : 'have'} no time.`
            : 'its episodes are out of time order.'}
        </Notice>
      )}
      {asking && (
        <ActionDialog
          title="Restore the time axis"
          action="Restore"
          work={(api, task) => api.imports.restoreTimeAxis(id, task)}
          onClose={() => setAsking(false)}
        >
          <p>
            Each episode without a time takes that of the one before it, or at the start the first
            time there is. Episodes that are out of time order are sorted, which renumbers them.
          </p>
          <p>Neither this nor earlier appends to this series can be undone afterwards.</p>
        </ActionDialog>
      )}
    </>
  );
}
