import { LayoutDashboard } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { plural } from '../../core/text';
import { href, useAddress } from './address';
import { SCREENS } from './screens';
import { useQuery } from '../data/use-query';
import { useWorkspace } from '../data/workspace';

export function SideBar(): ReactNode {
  const { screen, params } = useAddress();
  // Each link returns to where its screen was left.
  const [places, setPlaces] = useState<Record<string, string>>({});
  // A place may have gone with a series that was deleted.
  const seriesCount = useWorkspace(
    ({ datasets }) => datasets.flatMap(({ series }) => series).length,
  );
  const [countSeen, setCountSeen] = useState(seriesCount);
  if (seriesCount !== countSeen) setCountSeen(seriesCount);
  if (seriesCount < countSeen) setPlaces({});
  const current = SCREENS.find(({ id }) => id === screen);
  const place = current && href(current.id, params);
  if (place && places[screen] !== place) setPlaces({ ...places, [screen]: place });
  const open = useQuery(null, (api) => api.inbox.count()).data ?? 0;
  const stopped = useQuery(null, (api) => api.inbox.stopped()).data?.flat() ?? [];
  const hasStopped = stopped.length > 0;
  const counts = [
    ...(open > 0 ? [plural(open, 'open item')] : []),
    ...(hasStopped ? [`${plural(stopped.length, 'monitor')} stopped`] : []),
  ];

  return (
    <nav className="side-bar" aria-label="Main">
      {/* The next link leads to the same place, so the keyboard skips this one. */}
      <a className="side-bar-home" href={href('')} tabIndex={-1}>
        <img src="./icon.svg" alt="Waver home" width={28} height={28} />
      </a>
      <a
        className="side-bar-link"
        href={href('')}
        aria-current={screen === '' ? 'page' : undefined}
      >
        <span>
          <LayoutDashboard aria-hidden />
        </span>
        Overview
      </a>
      {SCREENS.map(({ id, label, icon: Icon }) => (
        <a
          key={id}
          className="side-bar-link"
          href={places[id] ?? href(id)}
          aria-current={id === screen ? 'page' : undefined}
          aria-label={id === 'timeline' && open > 0 ? [label, ...counts].join(', ') : undefined}
          title={
            id === 'timeline' && hasStopped
              ? stopped.map(({ name, reason }) => `${name} has stopped. ${reason}`).join('\n')
              : undefined
          }
        >
          <span>
            <Icon aria-hidden />
            {id === 'timeline' && open > 0 && (
              <span
                className="side-bar-count"
                data-count={open > 99 ? '99+' : open}
                data-stopped={hasStopped || undefined}
              />
            )}
          </span>
          {label}
          {id === 'timeline' && hasStopped && (
            <small className="side-bar-stopped">Monitor stopped</small>
          )}
        </a>
      ))}
    </nav>
  );
}
