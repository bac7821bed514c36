import './shell.css';
import { Compass, TriangleAlert } from 'lucide-react';
import { useEffect, useRef, type ReactNode } from 'react';
import { ImportHost } from '../episodes/import/ImportHost';
import { Button, LinkButton } from '../kit/Button';
import { useLoadedView } from '../kit/deferred';
import { EmptyState } from '../kit/EmptyState';
import { ErrorBoundary } from '../kit/ErrorBoundary';
import { TaskProgress } from '../kit/TaskProgress';
import { useTimeZone } from '../kit/time';
import { NoticeHost } from './notices/NoticeHost';
import { MonitorHost } from '../monitors/MonitorHost';
import { Home } from '../overview/Home';
import { href, useAddress } from './address';
import { Banners } from './Banners';
import { useDoubleClickGuard } from './double-clicks';
import { SCREENS } from './screens';
import { SideBar } from './SideBar';
import { useClock } from '../data/use-clock';
import { useWorkspace } from '../data/workspace';

function Opening(): ReactNode {
  const fraction = useWorkspace((state) => state.migrated);
  const label = fraction === undefined ? 'Opening' : 'Indexing your history, this once';
  return (
    <div className="empty-state">
      <TaskProgress task={{ running: true, progress: { label, fraction } }} />
    </div>
  );
}

function CurrentScreen({ screen }: { screen: string }): ReactNode {
  const status = useWorkspace((state) => state.status);
  const failure = useWorkspace((state) => state.failure);
  const entry = SCREENS.find(({ id }) => id === screen);
  useEffect(() => {
    document.title = entry ? `${entry.label} · Waver` : 'Waver';
  }, [entry]);

  // Its script loads while the worker starts.
  const { View } = useLoadedView(entry?.load);

  if (status === 'opening') return <Opening />;
  if (status === 'failed') {
    return (
      <EmptyState
        icon={TriangleAlert}
        title="Waver cannot run"
        actions={<Button onClick={() => location.reload()}>Reload</Button>}
      >
        {failure} Your saved data is not affected.
      </EmptyState>
    );
  }
  if (entry) return View ? <View /> : <Opening />;
  if (screen === '') return <Home />;
  return (
    <EmptyState
      icon={Compass}
      title="There is no such page"
      actions={<LinkButton href={href('')}>Go to the start</LinkButton>}
    >
      Check the address, or choose a screen from the side bar.
    </EmptyState>
  );
}

export function App(): ReactNode {
  const { screen } = useAddress();
  useClock();
  useTimeZone();
  useDoubleClickGuard();
  const main = useRef<HTMLElement>(null);
  const shown = useRef(screen);
  useEffect(() => {
    document.documentElement.scrollTop = 0;
    // What had the focus may have gone with the screen before.
    if (shown.current !== screen && document.activeElement === document.body)
      main.current?.focus({ preventScroll: true });
    shown.current = screen;
  }, [screen]);
  return (
    <div className="app">
      {/* Not a link: the hash holds the route. */}
      <div className="skip-to-content">
        <Button onClick={() => main.current?.focus()}>Skip to content</Button>
      </div>
      <SideBar />
      <main ref={main} tabIndex={-1}>
        <Banners />
        <ErrorBoundary key={screen} what="This screen">
          <CurrentScreen screen={screen} />
        </ErrorBoundary>
        <ImportHost />
        <MonitorHost />
        <NoticeHost />
      </main>
    </div>
  );
}
