import './probe.css';
import { useRef, type ReactNode } from 'react';
import { Tabs } from '../kit/Tabs';
import { setParams, useAddress } from '../shell/address';
import { SuitesTab } from './suites/SuitesTab';
import { ComparisonTab } from './comparison/ComparisonTab';
import { PasteTab } from './paste/PasteTab';
import { History } from './History';
import { MonitorsTab } from './monitors/MonitorsTab';
import { ProbeForm } from './ProbeForm';
import { ResultTab } from './result/ResultTab';

export default function ProbeScreen(): ReactNode {
  const { params } = useAddress();
  const results = useRef<HTMLDivElement>(null);
  return (
    <div className="split probe">
      <div className="panel stack">
        <h1>Probe</h1>
        {/* On a narrow screen the answers are below the form. */}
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
            { id: 'suites', label: 'Suites', content: <SuitesTab /> },
            { id: 'monitors', label: 'Monitors', content: <MonitorsTab /> },
            { id: 'compare', label: 'Compare', content: <ComparisonTab /> },
            { id: 'paste', label: 'Paste answers', content: <PasteTab /> },
          ]}
        />
      </div>
    </div>
  );
}
