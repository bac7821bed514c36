import '../probe/probe.css';
import './suites.css';
import type { ReactNode } from 'react';
import { deferred } from '../kit/deferred';
import { Tabs } from '../kit/Tabs';
import { go, href, useAddress } from '../shell/address';
import { SuiteList } from './SuiteList';

const ComparisonTab = deferred(
  async () => (await import('./comparison/ComparisonTab')).ComparisonTab,
);

export default function SuitesScreen(): ReactNode {
  const { params } = useAddress();
  return (
    <div className="page suites">
      <h1>Suites</h1>
      <Tabs
        label="Suites"
        current={params.tab}
        onChange={(tab) => go(href('suites', { tab: tab === 'suites' ? undefined : tab }))}
        tabs={[
          { id: 'suites', label: 'Suites', content: <SuiteList /> },
          { id: 'compare', label: 'Compare', content: <ComparisonTab /> },
        ]}
      />
    </div>
  );
}
