import {
  ChartLine,
  Inbox,
  Radar,
  Settings,
  SlidersHorizontal,
  type LucideIcon,
} from 'lucide-react';
import { useEffect, useState, type ComponentType } from 'react';
import type { Screen } from './address';

interface ScreenEntry {
  id: Screen;
  label: string;
  icon: LucideIcon;
  load: () => Promise<{ default: ComponentType }>;
}

export const SCREENS: ScreenEntry[] = [
  { id: 'probe', label: 'Probe', icon: Radar, load: () => import('../probe/ProbeScreen') },
  {
    id: 'episodes',
    label: 'Episodes',
    icon: ChartLine,
    load: () => import('../episodes/EpisodesScreen'),
  },
  {
    id: 'rules',
    label: 'Rules',
    icon: SlidersHorizontal,
    load: () => import('../rules/RulesScreen'),
  },
  {
    id: 'timeline',
    label: 'Timeline',
    icon: Inbox,
    load: () => import('../timeline/TimelineScreen'),
  },
  {
    id: 'settings',
    label: 'Settings',
    icon: Settings,
    load: () => import('../settings/SettingsScreen'),
  },
];

const loaded = new Map<ScreenEntry, ComponentType>();

/** Loads while the worker starts. Not `lazy`, since Suspense holds a screen back for 300 ms. */
export function useScreenView(entry: ScreenEntry | undefined): { View?: ComponentType } {
  const [outcome, setOutcome] = useState<{ View?: ComponentType; error?: Error }>(() => ({
    View: entry && loaded.get(entry),
  }));
  useEffect(() => {
    entry?.load().then(
      ({ default: View }) => {
        loaded.set(entry, View);
        setOutcome({ View });
      },
      (error: Error) => setOutcome({ error }),
    );
  }, [entry]);
  if (outcome.error) throw outcome.error;
  return outcome;
}
