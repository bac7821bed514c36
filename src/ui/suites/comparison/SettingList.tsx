import type { ReactNode } from 'react';
import type { ComparisonPage } from '../../../workspace/comparisons';

const TAGS = { kept: 'span', removed: 'del', added: 'ins' } as const;

export function SettingList({ settings }: Pick<ComparisonPage, 'settings'>): ReactNode {
  return (
    <section className="card comparison-settings" aria-label="Settings that differ">
      <h3>Settings that differ</h3>
      <dl tabIndex={0}>
        {settings.map(({ name, before, after, edits }) => (
          <div key={name}>
            <dt className="muted small">{name}</dt>
            <dd className="verbatim">
              {edits?.map(({ kind, text }, index) => {
                const Tag = TAGS[kind];
                return <Tag key={index}>{text}</Tag>;
              }) ?? `${before} → ${after}`}
            </dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
