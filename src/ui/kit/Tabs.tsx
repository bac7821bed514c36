import { Tabs as Radix } from 'radix-ui';
import { useEffect, useRef, type ReactNode } from 'react';

interface Props {
  label: string;
  tabs: { id: string; label: ReactNode; content: ReactNode }[];
  /** The first tab is shown if this names none. */
  current: string | undefined;
  onChange: (id: string) => void;
}

export function Tabs({ label, tabs, current, onChange }: Props): ReactNode {
  const shown = tabs.find(({ id }) => id === current) ?? tabs[0];
  const list = useRef<HTMLDivElement>(null);
  // Where the tabs do not all fit, the current one is brought to the middle.
  useEffect(() => {
    const row = list.current;
    const tab = row?.querySelector('[data-state=active]')?.getBoundingClientRect();
    if (!row || !tab) return;
    const { left, width } = row.getBoundingClientRect();
    row.scrollLeft += tab.left + tab.width / 2 - (left + width / 2);
  }, [shown?.id]);
  return (
    <Radix.Root value={shown?.id} onValueChange={onChange}>
      <Radix.List ref={list} className="tab-list" aria-label={label}>
        {tabs.map((tab) => (
          <Radix.Trigger key={tab.id} className="tab" value={tab.id}>
            {tab.label}
          </Radix.Trigger>
        ))}
      </Radix.List>
      {tabs.map((tab) => (
        <Radix.Content key={tab.id} value={tab.id} tabIndex={-1}>
          {tab.content}
        </Radix.Content>
      ))}
    </Radix.Root>
  );
}
