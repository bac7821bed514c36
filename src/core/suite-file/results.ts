/** The results of a suite run, as recorded answers in JSON Lines. */
import { NOTES_KEY, NOTES_VERSION } from '../formats/cells/run-notes';
import type { RunNotes, SampleDetails } from '../formats/cells/run-notes';
import { withoutCredentials } from '../probes/credentials';
import { runMetrics, type Run } from '../probes/run';
import type { Sample } from '../probes/sample';
import { sliceWhole } from '../text';

/** Where a run stands in its suite run. */
export interface ResultPlace {
  suite: string;
  /** The name of the column, which becomes that of a series when the results are read. */
  model: string;
  runId: string;
  startedAt: number;
  /** The prompt's position in the suite, from 0, and the number of prompts there. */
  index: number;
  prompts: number;
}

type ResultWriter = (run: Run, place: ResultPlace) => string;

// A reply that never ended has two million characters, and its start says enough.
const UNUSABLE_KEPT = 2000;

/** What is not usable is null, so that no reader takes half a reply or an error for an answer. */
function responseOf({ status, text, toolCalls }: Sample): unknown {
  if (status !== 'usable') return null;
  if (!toolCalls?.length) return text;
  return {
    content: text,
    tool_calls: toolCalls.map((call) => ({ type: 'function', function: call })),
  };
}

function detailsOf(sample: Sample): SampleDetails {
  const { status, error, text, cutOff, runaway, latencyMs, tokens, used } = sample;
  const { servedModel, fingerprint } = sample;
  const kept = sliceWhole(text, 0, UNUSABLE_KEPT) || undefined;
  return {
    ...(status !== 'usable' && { status, error, text: kept }),
    ...(cutOff && { cutOff }),
    ...{ runaway, latencyMs: Math.ceil(latencyMs), tokens, servedModel, fingerprint },
    ...((used.changes.length > 0 || used.seed !== undefined) && { used }),
  };
}

/** Writes one cell of a suite run as a line. The line holds no key and no header. */
export function resultLine(run: Run, place: ResultPlace): string {
  const { suite, model, runId, startedAt, index, prompts } = place;
  const { endpoint, samples, time } = run;
  const { prompt, messages, expected, fields, scorer, rewordings, ...settings } = run.settings;
  const { baseUrl } = endpoint;
  const extraBody = withoutCredentials(endpoint.extraBody);
  const notes: RunNotes = {
    origin: {
      ...{ suite, runId, startedAt, time, index, prompts },
      ...{ model: endpoint.model, baseUrl, extraBody, settings },
    },
    rewordings,
    details: samples.map(detailsOf),
  };
  const row = {
    time: new Date(time).toISOString(),
    ...{ model, prompt, messages, expected, fields },
    responses: samples.map(responseOf),
    ...runMetrics(samples),
    [NOTES_KEY]: { version: NOTES_VERSION, ...notes },
  };
  return `${JSON.stringify(row)}\n`;
}

/**
 * Makes a `resultLine` for one file. Cells that are asked side by side can end in the same
 * millisecond, or out of order. `waver check --state` takes a row that is no later than the last one
 * it saw as already seen, so each model's times are made to rise.
 */
export function resultWriter(): ResultWriter {
  const lastTimes = new Map<string, number>();
  return (run, place) => {
    const time = Math.max(Math.floor(run.time), (lastTimes.get(place.model) ?? -Infinity) + 1);
    lastTimes.set(place.model, time);
    return resultLine({ ...run, time }, place);
  };
}
