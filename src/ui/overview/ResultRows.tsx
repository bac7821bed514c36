/** The rows of what is run or imported by hand. */
import { SlidersHorizontal } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import { formatCount, formatPercent, plural } from '../../core/text';
import type { ImportedData, ProbeResult, SuiteResult } from '../../workspace/overview';
import { StateBadge } from '../kit/Badge';
import { LinkButton } from '../kit/Button';
import { deferred } from '../kit/deferred';
import { href } from '../shell/address';
import { Ago, Answers, Move, Origin, ProbeName, State } from './parts';
import { RECENT_MS, tallyInWords } from './words';

const VerdictBanner = deferred(
  async () => (await import('../suites/comparison/VerdictBanner')).VerdictBanner,
);

export function ProbeRow({ probe, now }: { probe: ProbeResult; now: number }): ReactNode {
  const { seriesId, prompt, model, state, time, run, last } = probe;
  return (
    <li className="overview-row">
      <div className="overview-title">
        <ProbeName
          name={prompt}
          to={run ? href('probe', { run: run.id }) : href('episodes', { series: seriesId })}
        />
        {run && state === 'unsteady' ? (
          <StateBadge {...run} ci={run.ci} />
        ) : (
          <State state={state} old={now - time > RECENT_MS} />
        )}
      </div>
      {last && <p>{last.verdict}</p>}
      {last && <Answers tally={last} />}
      <p className="row muted small">
        <Origin {...probe} />
        <span>
          {model} · <Ago {...{ time, now }} />
        </span>
      </p>
    </li>
  );
}

export function SuiteRow({ suite, now }: { suite: SuiteResult; now: number }): ReactNode {
  const { id, name, shown, comparisons, columns, prompts, hasLaterRun, time } = suite;
  const hasChanged = columns.some((column) => column.prompts.includes('changed'));
  return (
    <li className="overview-row">
      <h3>
        <a href={href('suites', { suite: id, suiteRun: shown?.id })}>{name}</a>
      </h3>
      {comparisons.map(({ a, b, moved, columns: names }) => (
        <Fragment key={`${a} ${b}`}>
          {' '}
          <VerdictBanner
            before={a}
            after={b}
            href={href('suites', { tab: 'compare', a, b })}
            mayReassure={!hasChanged && now - time <= RECENT_MS}
            isUnordered={false}
            isBrief
          />
          {moved && (
            <Move {...moved} captions={names ? [names.before, names.after] : ['Before', 'Now']} />
          )}
        </Fragment>
      ))}
      {columns.map(({ label, error, correct, prompts: own }, at) => (
        <div key={at}>
          <p className="overview-title">
            <span>{label}</span>{' '}
            {correct !== undefined && (
              <strong className="figure">{formatPercent(correct, 0)} right</strong>
            )}
          </p>
          <p className="muted small">
            {error ? `Stopped, and not compared. ${error}` : `Prompts: ${tallyInWords(own)}`}
          </p>
        </div>
      ))}
      <p className="row muted small">
        <Origin {...suite} />
        {shown ? (
          <span>
            {plural(prompts.length, 'prompt')} · <Ago {...{ time, now }} />
            {!shown.complete && ' · not finished, so not compared'}
            {hasLaterRun && ' · a later run has not finished'}
          </span>
        ) : (
          'Not run yet'
        )}
      </p>
    </li>
  );
}

export function ImportedRow({ data, now }: { data: ImportedData; now: number }): ReactNode {
  const { id, name, series, watched, recorded, time, ends, worst, tunable } = data;
  const watching = watched === series ? 'watched' : `${formatCount(watched)} watched`;
  return (
    <li className="overview-row">
      <h3>
        <a href={href('episodes', { dataset: id })}>{name}</a>
      </h3>
      {ends.length > 0 && <p>At the last episode: {tallyInWords(ends)}.</p>}
      {worst.map((one) => (
        <p key={one.id} className="overview-title">
          <a className="truncate" href={href('episodes', { series: one.id })}>
            {one.name}
          </a>
          <State state={one.state} />
        </p>
      ))}
      {recorded > 0 && (
        <p>
          Recorded answers of {plural(recorded, 'model')}.{' '}
          <a href={href('suites', { dataset: id })}>
            See the answers{recorded > 1 && ' and the verdict'}
          </a>
        </p>
      )}
      {tunable.map((one) => (
        <p key={one.id} className="row spread">
          <span>
            {plural(one.incidents, 'incident')} marked{series > 1 && ` on ${one.name}`}
          </span>
          <LinkButton
            compact
            icon={SlidersHorizontal}
            href={href('rules', { rule: 'new', series: one.id, tuning: 'suggest' })}
          >
            Tune a rule
          </LinkButton>
        </p>
      ))}
      <p className="row muted small">
        <Origin {...data} />
        <span>
          {plural(series, 'series', 'series')}, {watched > 0 ? watching : 'not watched'}
          {time !== undefined && (
            <>
              {' '}
              · ends <Ago {...{ time, now }} />
            </>
          )}
        </span>
      </p>
    </li>
  );
}
