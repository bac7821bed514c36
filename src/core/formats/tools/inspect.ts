/** Reads the samples of an Inspect log, each of which is one epoch of one question. */
import { isJsonMap, listIn, mapIn, type Json, type JsonMap } from '../../json';
import { textOf } from '../../probes/request';
import type { LoggedReply } from '../answers/logged-answer';
import { quote, Refusal } from '../refusal';
import { listingShape } from '../shapes/listing';
import type { Shape } from '../shapes/shape';
import type { Collector } from '../table/collector';
import { asText, failedCall, firstText, questionIn, replyIn } from './call-parts';

/** For other scorers, a target may be a rubric for a grader, or code to run. */
const MATCHING_SCORER = /(^|\/)(match|exact|includes|answer|choice|pattern|f1)\d*$/;
const ATTACHMENT = 'attachment://';

export const NO_SAMPLES =
  'This Inspect log holds no samples, so it has no answers. Run the task to its end, without --no-log-samples.';

export function isInspectLog(log: unknown): boolean {
  const { task, model } = mapIn(mapIn(log).eval);
  return typeof task === 'string' && typeof model === 'string';
}

function isSample(value: unknown): value is JsonMap {
  return isJsonMap(value) && 'input' in value && 'epoch' in value;
}

/** Inspect moves long texts and images aside. Images stay there, since their names tell them apart. */
function withAttachments(value: Json, attachments: JsonMap): Json {
  if (Array.isArray(value)) return value.map((item) => withAttachments(item, attachments));
  if (isJsonMap(value)) {
    return Object.fromEntries(
      Object.entries(value).map(([key, inner]) => [key, withAttachments(inner, attachments)]),
    );
  }
  if (typeof value !== 'string' || !value.startsWith(ATTACHMENT)) return value;
  const attached = attachments[value.slice(ATTACHMENT.length)];
  return typeof attached === 'string' && !attached.startsWith('data:') ? attached : value;
}

function replyOfChoice({ message, stop_reason }: JsonMap, completion?: Json): LoggedReply {
  const { content = '', tool_calls } = mapIn(message);
  const calls = listIn(tool_calls)
    .map(mapIn)
    .map((call) => ({ name: call.function ?? null, arguments: call.arguments ?? null }));
  // A solver may set the completion to something else than the message, such as what an agent submitted.
  const isSet = completion && completion !== textOf({ role: 'assistant', content });
  const reply = isSet ? { reply: asText(completion) } : replyIn({ content, tool_calls: calls });
  return { ...reply, finishReason: firstText(stop_reason) };
}

/** Older versions log a scorer as a step, and newer ones as a span. */
function startsScoring({ event, type }: JsonMap): boolean {
  return (event === 'span_begin' || event === 'step') && type === 'scorer';
}

/** Cancelling a run interrupts the samples that are under way, which says nothing of the model. */
function wasInterrupted({ error }: JsonMap): boolean {
  return asText(mapIn(error).message).startsWith('CancelledError(');
}

/** `I` is incorrect and `N` no answer. A 0 fails only a matching scorer: for others it may be best. */
function hasPassed({ scores }: JsonMap): boolean | undefined {
  const grades = Object.entries(mapIn(scores)).flatMap(([name, score]) => {
    const { value } = mapIn(score);
    if (typeof value === 'string' && /^[CPIN]$/.test(value)) return 'CP'.includes(value);
    const isNumeric = typeof value === 'number' || typeof value === 'boolean';
    return isNumeric && MATCHING_SCORER.test(name) ? Boolean(value) : [];
  });
  return grades.length > 0 ? grades.every(Boolean) : undefined;
}

function repliesOf(sample: JsonMap, model: Json | undefined): LoggedReply[] {
  const output = mapIn(withAttachments(sample.output ?? null, mapIn(sample.attachments)));
  const { completion, time } = output;
  const choices = listIn(output.choices).map(mapIn);
  const events = listIn(sample.events).map(mapIn);
  const scoring = events.findIndex(startsScoring);
  // An error that came once scoring had begun is the scorer's, and the answer stands.
  const failure = events.findIndex(({ event }) => event === 'error');
  const isScorersError = scoring >= 0 && failure > scoring;
  const error = output.error || (isScorersError ? undefined : sample.error);
  if (error || (choices.length === 0 && !completion))
    return [failedCall(error ?? sample.error ?? mapIn(sample.limit).reason)];
  // A grader may be the same model, and its calls are not the answer's.
  const lastCall = events
    .slice(0, scoring < 0 ? undefined : scoring)
    .findLast((event) => event.event === 'model' && event.model === model && !event.role);
  return (choices.length > 0 ? choices : [{}]).map((choice, index) => ({
    passed: index === 0 ? hasPassed(sample) : undefined,
    cached: lastCall?.cache === 'read',
    latencyMs: typeof time === 'number' ? time * 1000 : undefined,
    ...replyOfChoice(choice, index === 0 ? completion : undefined),
  }));
}

function expectedOf({ target, scores }: JsonMap, scorers: Json[]): string | string[] | undefined {
  const names = [...scorers.map((each) => asText(mapIn(each).name)), ...Object.keys(mapIn(scores))];
  if (names.length > 0 && !names.some((name) => MATCHING_SCORER.test(name))) return undefined;
  const texts = [target].flat().flatMap((each) => firstText(each) ?? []);
  return texts.length > 1 ? texts : texts[0];
}

/** Returns the reader of a log's samples. `log` is the rest of the log. */
export function sampleReader(log: JsonMap, collector: Collector): (item: unknown) => void {
  const { pass, answers } = collector;
  // Samples run side by side, and an archive holds them in the order in which they ended.
  collector.expectsDisorder = true;
  const { model, created, run_id, scorers } = mapIn(log.eval);
  if (log.status !== undefined && log.status !== 'success')
    pass.warn(`The Inspect log's status is ${quote(log.status)}, so samples may be missing.`);
  return (sample) => {
    if (!isSample(sample))
      return pass.badRow(`there is ${quote(sample)}; expected a sample with input and epoch`);
    if (wasInterrupted(sample))
      return pass.doubtRow('interrupted', 'the sample was cancelled, so it was left out');
    answers.add({
      model: firstText(model),
      ...questionIn(withAttachments(sample.input!, mapIn(sample.attachments))),
      // Samples with one input may still differ in their choices or their files.
      group: firstText(sample.id),
      replies: repliesOf(sample, model),
      expected: expectedOf(sample, listIn(scorers)),
      time: sample.started_at ?? created,
      run: firstText(run_id),
    });
  };
}

export const inspectLog = listingShape({
  label: 'Inspect',
  path: ['samples'],
  noun: 'sample',
  open: (outline, first, { collector }) =>
    first !== undefined && isInspectLog(outline)
      ? sampleReader(outline as JsonMap, collector)
      : undefined,
});

/** This follows `inspectLog`, which takes every log that has samples. */
export const emptyInspectLog: Shape = {
  open: () => (log) => {
    if (isInspectLog(log) && 'version' in log) throw new Refusal(NO_SAMPLES);
    return false;
  },
};
