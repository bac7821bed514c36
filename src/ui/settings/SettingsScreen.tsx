import type { ReactNode } from 'react';
import { Segmented, type Option } from '../kit/Field';
import { ZoneSwitch } from '../kit/ZoneSwitch';
import { localZoneName } from '../kit/time';
import { BackupSection } from './BackupSection';
import { ChannelsSection } from './ChannelsSection';
import { EndpointsSection } from './EndpointsSection';
import { EraseSection } from './EraseSection';
import { ModelsSection } from './ModelsSection';
import { RetentionSection } from './RetentionSection';
import { SettingsSection } from './SettingsSection';
import { StorageSection } from './StorageSection';
import { useTheme, type Theme } from './theme';

const THEMES: Option<Theme>[] = [
  { value: 'system', label: 'System' },
  { value: 'light', label: 'Light' },
  { value: 'dark', label: 'Dark' },
];

export default function SettingsScreen(): ReactNode {
  const theme = useTheme((state) => state.theme);
  return (
    <div className="page narrow">
      <h1>Settings</h1>
      <EndpointsSection />
      <ChannelsSection />
      <ModelsSection />
      <StorageSection />
      <RetentionSection />
      <BackupSection />
      <SettingsSection
        title="Theme"
        description="Follow the system, or keep one look."
        action={
          <Segmented
            label="Theme"
            value={theme}
            options={THEMES}
            onChange={(next) => useTheme.setState({ theme: next })}
          />
        }
      />
      <SettingsSection
        title="Time zone"
        description={`Local is ${localZoneName()}. Links, exports and webhooks stay in UTC.`}
        action={<ZoneSwitch />}
      />
      <EraseSection />
    </div>
  );
}
