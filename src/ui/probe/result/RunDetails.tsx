import type { ReactNode } from 'react';
import { runMetrics, type Run } from '../../../core/probes/run';
import type { Sample } from '../../../core/probes/sample';
import { transcriptOf } from '../../../core/probes/transcript';
import { formatCount } from '../../../core/text';
import { Disclosure } from '../../kit/Disclosure';
import { LongText } from '../../kit/LongText';
import { methodName } from './names';

const UNKNOWN = 'Not reported';

function asJson(value: unknown): string {
  return typeof value === 'string' ? value : (JSON.stringify(value, null, 2) ?? '');
}

export function RunDetails({
  run: { samples, settings, endpoint, pairs },
}: {
  run: Run;
}): ReactNode {
  const seen = (pick: (sample: Sample) => string | number | undefined): string =>
    [...new Set(samples.map(pick))].filter((value) => value !== undefined).join(', ');
  const { latency_ms: latency, tokens } = runMetrics(samples);
  const facts = {
    'Served model': seen(({ servedModel }) => servedModel) || UNKNOWN,
    'System fingerprint': seen(({ fingerprint }) => fingerprint) || UNKNOWN,
    'Mean latency': latency === undefined ? 'No reply' : `${formatCount(latency)} ms`,
    'Tokens in all': tokens === undefined ? UNKNOWN : formatCount(tokens),
    Method: methodName(pairs.method),
    'Temperature sent': seen(({ used }) => used.temperature ?? 'None'),
    'Token cap sent': seen(({ used }) => used.maxTokens ?? 'None'),
    'Seed sent': seen(({ used }) => used.seed ?? 'None'),
  };
  const request = {
    'Base URL': endpoint.baseUrl,
    'Extra body fields':
      Object.keys(endpoint.extraBody).length > 0 ? JSON.stringify(endpoint.extraBody) : '',
    'System prompt': settings.system,
    Prompt: settings.messages ? '' : settings.prompt,
    Conversation: transcriptOf(settings.messages ?? []),
    'Tools (never executed)': asJson(settings.tools),
    'Tool choice': asJson(settings.toolChoice),
    'Response format': asJson(settings.responseFormat),
  };
  const list = (entries: Record<string, string>): ReactNode =>
    Object.entries(entries)
      .filter(([, value]) => value !== '')
      .map(([name, value]) => (
        <div key={name}>
          <dt className="muted small">{name}</dt>
          <dd>
            <LongText text={value} label={name} />
          </dd>
        </div>
      ));
  return (
    <section className="stack tight" aria-label="Details">
      <h2>Details</h2>
      <div className="card stack">
        <dl className="run-facts">{list(facts)}</dl>
        <Disclosure summary="The whole request">
          <dl className="stack tight">{list(request)}</dl>
        </Disclosure>
      </div>
    </section>
  );
}
