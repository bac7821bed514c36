import './probe.css';
import { useEffect, useRef, type ReactNode } from 'react';
import { deferred } from '../kit/deferred';
import { Tabs } from '../kit/Tabs';
import { setParams, useAddress } from '../shell/address';
import { ProbeForm } from './ProbeForm';
import { ResultTab } from './result/ResultTab';
import { useLiveRun } from './run-store';

const History = deferred(async () => (await import('./HistoryTab')).HistoryTab);
const MonitorsTab = deferred(async () => (await import('../monitors/MonitorsTab')).MonitorsTab);
const PasteTab = deferred(async () => (await import('./paste/PasteTab')).PasteTab);

export default function ProbeScreen(): ReactNode {
  const { params } = useAddress();
  const results = useRef<HTMLDivElement>(null);
  // On a narrow screen the tabs are below the form, where whatever a link names would go unseen.
  const named = params.tab ?? (params.run ?? params.series) !== undefined;
  useEffect(() => {
    if (!named || useLiveRun.getState().live) return;
    // The scroll waits a frame, because the shell first scrolls a new screen to its top.
    const frame = requestAnimationFrame(() => {
      if (results.current?.offsetLeft === 0) results.current.scrollIntoView();
    });
    return () => cancelAnimationFrame(frame);
  }, [named]);
  return (
    <div className="split probe">
      <div className="panel stack">
        <h1>Probe</h1>
        <ProbeForm onStart={() => results.current?.scrollIntoView()} />
      </div>
      <div className="page" ref={results}>
        <Tabs
          label="Runs"
          current={params.tab}
          onChange={(tab) =>
            setParams({ tab: tab === 'result' ? undefined : tab, from: undefined })
          }
          tabs={[
            { id: 'result', label: 'Result', content: <ResultTab /> },
            { id: 'history', label: 'History', content: <History /> },
            { id: 'monitors', label: 'Monitors', content: <MonitorsTab /> },
            { id: 'paste', label: 'Paste answers', content: <PasteTab /> },
          ]}
        />
      </div>
    </div>
  );
}
