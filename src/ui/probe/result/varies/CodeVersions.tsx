import type { ReactNode } from 'react';
import type { DiffLine } from '../../../../core/agreement/code';
import type { CodeVersion } from '../../../../core/agreement/variation';
import { plural } from '../../../../core/text';
import { Disclosure } from '../../../kit/Disclosure';

const UNFOLDED = 2;

function Line({ change, text }: DiffLine): ReactNode {
  if (change === 'removed') return <del>− {text}</del>;
  if (change === 'added') return <ins>+ {text}</ins>;
  return <span className="muted">{change === 'gap' ? '  ⋯' : `  ${text}`}</span>;
}

interface Props {
  versions: CodeVersion[];
  withoutCode: number;
  total: number;
}

export function CodeVersions({ versions, withoutCode, total }: Props): ReactNode {
  const [common, ...others] = versions;
  const diffs = others.map(({ answers, diff }, index) => (
    <figure key={index} className="stack tight">
      <figcaption className="muted small">
        − the most common version, {common!.answers.length} of {total}; + version {index + 2},{' '}
        {answers.length} of {total}
      </figcaption>
      <pre
        className="code-diff"
        role="group"
        aria-label={`Changes in version ${index + 2}`}
        tabIndex={0}
      >
        {diff.map((line, place) => (
          <Line key={place} {...line} />
        ))}
      </pre>
    </figure>
  ));
  return (
    <>
      <p className="varies-finding">
        {others.length === 0
          ? 'The code is the same, apart from comments and layout.'
          : `The code comes in ${versions.length} versions.`}
        {withoutCode > 0 && ` ${plural(withoutCode, 'answer has', 'answers have')} no code.`}
      </p>
      {diffs.slice(0, UNFOLDED)}
      {diffs.length > UNFOLDED && (
        <Disclosure summary={plural(diffs.length - UNFOLDED, 'more version')}>
          <div className="stack tight">{diffs.slice(UNFOLDED)}</div>
        </Disclosure>
      )}
    </>
  );
}
