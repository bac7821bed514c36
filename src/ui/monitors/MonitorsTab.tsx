import './monitors.css';
import { Repeat } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { plural } from '../../core/text';
import { EmptyState } from '../kit/EmptyState';
import { Notice } from '../kit/Notice';
import { href } from '../shell/address';
import { useQuery } from '../data/use-query';
import { MonitorRow } from './MonitorRow';

function useNow(): number {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 500);
    return () => clearInterval(timer);
  }, []);
  return now;
}

export function MonitorsTab(): ReactNode {
  const { data: monitors, error } = useQuery(null, (api) => api.monitors.list());
  const now = useNow();
  if (error) return <Notice tone="critical">{error}</Notice>;
  if (!monitors) return null;
  if (monitors.length === 0) {
    return (
      <EmptyState icon={Repeat} title="No monitors yet">
        A monitor repeats a probe or a suite on a schedule, for as long as Waver is open in a tab.
        Write a prompt or open a suite, then choose “Monitor this”. To hear of a silent swap of the
        model, choose “Start a canary” in an endpoint’s menu.
      </EmptyState>
    );
  }
  return (
    <div className="stack">
      <div className="stack tight">
        <h2>{plural(monitors.length, 'monitor')}</h2>
        <p className="muted">
          Monitors run only while Waver is open in a tab. Any time that they miss shows as a gap on
          the <a href={href('timeline')}>timeline</a>.
        </p>
      </div>
      <ul className="plain-list card divided" aria-label="Monitors">
        {monitors.map((monitor) => (
          <MonitorRow key={monitor.id} {...{ monitor, now }} />
        ))}
      </ul>
    </div>
  );
}
