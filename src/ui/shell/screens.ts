import {
  ChartLine,
  Inbox,
  ListChecks,
  Radar,
  Settings,
  SlidersHorizontal,
  type LucideIcon,
} from 'lucide-react';
import type { LoadView } from '../kit/deferred';
import type { Screen } from './address';

interface ScreenEntry {
  id: Screen;
  label: string;
  icon: LucideIcon;
  load: LoadView;
}

export const SCREENS: ScreenEntry[] = [
  {
    id: 'probe',
    label: 'Probe',
    icon: Radar,
    load: async () => (await import('../probe/ProbeScreen')).default,
  },
  {
    id: 'suites',
    label: 'Suites',
    icon: ListChecks,
    load: async () => (await import('../suites/SuitesScreen')).default,
  },
  {
    id: 'episodes',
    label: 'Episodes',
    icon: ChartLine,
    load: async () => (await import('../episodes/EpisodesScreen')).default,
  },
  {
    id: 'rules',
    label: 'Rules',
    icon: SlidersHorizontal,
    load: async () => (await import('../rules/RulesScreen')).default,
  },
  {
    id: 'timeline',
    label: 'Timeline',
    icon: Inbox,
    load: async () => (await import('../timeline/TimelineScreen')).default,
  },
  {
    id: 'settings',
    label: 'Settings',
    icon: Settings,
    load: async () => (await import('../settings/SettingsScreen')).default,
  },
];
