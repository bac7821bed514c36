import '../probe/probe.css';
import './suites.css';
import { useEffect, useRef, type ReactNode } from 'react';
import { deferred } from '../kit/deferred';
import { useAddress } from '../shell/address';
import { SuiteDropTarget } from './files/SuiteDropTarget';
import { SuiteHeading } from './SuiteHeading';
import { SuiteList } from './SuiteList';

const ComparisonTab = deferred(
  async () => (await import('./comparison/ComparisonTab')).ComparisonTab,
);
const RecordedView = deferred(async () => (await import('./recorded/RecordedView')).RecordedView);
const SuiteEditor = deferred(async () => (await import('./editor/SuiteEditor')).SuiteEditor);

export default function SuitesScreen(): ReactNode {
  const { tab, suite, dataset } = useAddress().params;
  const page = [tab, suite, dataset].join();
  const shown = useRef(page);
  useEffect(() => {
    if (shown.current === page) return;
    shown.current = page;
    document.documentElement.scrollTop = 0;
    // What had the focus may have gone with the page before.
    if (document.activeElement === document.body)
      document.querySelector('main')?.focus({ preventScroll: true });
  }, [page]);

  // The editor takes a dropped file itself, as a list of prompts.
  if (tab === 'edit') {
    return (
      <div className="page suites">
        <SuiteEditor key={suite} suiteId={suite} />
      </div>
    );
  }
  return (
    <div className="page suites">
      <SuiteDropTarget>
        {tab === 'compare' ? (
          <>
            <SuiteHeading title="Compare" />
            <ComparisonTab />
          </>
        ) : dataset ? (
          <RecordedView key={dataset} datasetId={dataset} />
        ) : (
          <SuiteList />
        )}
      </SuiteDropTarget>
    </div>
  );
}
