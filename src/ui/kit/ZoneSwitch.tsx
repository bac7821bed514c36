import type { ReactNode } from 'react';
import { Segmented, type Option } from './Field';
import { useTimeZone, type ZoneChoice } from './time';

const ZONES: Option<ZoneChoice>[] = [
  { value: 'utc', label: 'UTC' },
  { value: 'local', label: 'Local' },
];

export function ZoneSwitch(): ReactNode {
  const { zone } = useTimeZone();
  return (
    <Segmented
      label="Time zone"
      value={zone}
      options={ZONES}
      onChange={(next) => useTimeZone.setState({ zone: next })}
    />
  );
}
