import type { ReactNode } from 'react';
import { sayNoun } from '../../../core/episodes/words';
import { groupBy } from '../../../core/group-by';
import type { PrometheusExport } from '../../../core/rules/prometheus/export';
import type { Coverage } from '../../../core/rules/prometheus/unit-test';
import { formatCount, plural } from '../../../core/text';
import { useNoun } from '../../data/episode-noun';
import { Badge } from '../../kit/Badge';
import { TONE_ICONS } from '../../kit/Notice';

function describeTest(coverage: Coverage): string {
  if ('untested' in coverage) return `No test. ${coverage.untested}`;
  const firings = coverage.firings > 0 ? plural(coverage.firings, 'firing') : 'no firing';
  return `Tested on episodes ${formatCount(coverage.from)} to ${formatCount(coverage.to)} of “${coverage.series}”, with ${firings}.`;
}

/** What became of each rule at each of its steps, with those left out first. */
export function Outcomes({
  exported,
  leftOut,
}: Pick<PrometheusExport, 'exported' | 'leftOut'>): ReactNode {
  const noun = useNoun();
  const rows = [
    ...leftOut.map(({ name, reason }) => ({
      name,
      findings: [reason],
      test: undefined,
      tone: 'warn' as const,
    })),
    ...exported.map(({ name, timing, caveats, coverage }) => ({
      name,
      findings: [timing, ...caveats],
      test: describeTest(coverage),
      tone: 'ok' as const,
    })),
  ];
  const ordered = [...groupBy(rows, ({ name }) => name).values()].flat();
  return (
    <ul className="export-outcomes plain-list" aria-label="Rules">
      {ordered.map(({ name, findings, test, tone }, index) => (
        <li key={index}>
          <strong>{name}</strong>
          <div className="export-detail">
            {findings.map((finding) => (
              <p key={finding}>{sayNoun(finding, noun)}</p>
            ))}
            {test && <p className="muted">{sayNoun(test, noun)}</p>}
          </div>
          <Badge tone={tone} icon={TONE_ICONS[tone]}>
            {tone === 'ok'
              ? 'Exported'
              : exported.some((one) => one.name === name)
                ? 'Partly left out'
                : 'Left out'}
          </Badge>
        </li>
      ))}
    </ul>
  );
}
