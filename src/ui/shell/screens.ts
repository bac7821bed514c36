import {
  ChartLine,
  Inbox,
  Radar,
  Settings,
  SlidersHorizontal,
  type LucideIcon,
} from 'lucide-react';
import { lazy, type ComponentType } from 'react';
import type { Screen } from './address';

interface ScreenEntry {
  id: Screen;
  label: string;
  icon: LucideIcon;
  View: ComponentType;
}

export const SCREENS: ScreenEntry[] = [
  { id: 'probe', label: 'Probe', icon: Radar, View: lazy(() => import('../probe/ProbeScreen')) },
  {
    id: 'episodes',
    label: 'Episodes',
    icon: ChartLine,
    View: lazy(() => import('../episodes/EpisodesScreen')),
  },
  {
    id: 'rules',
    label: 'Rules',
    icon: SlidersHorizontal,
    View: lazy(() => import('../rules/RulesScreen')),
  },
  {
    id: 'timeline',
    label: 'Timeline',
    icon: Inbox,
    View: lazy(() => import('../timeline/TimelineScreen')),
  },
  {
    id: 'settings',
    label: 'Settings',
    icon: Settings,
    View: lazy(() => import('../settings/SettingsScreen')),
  },
];
