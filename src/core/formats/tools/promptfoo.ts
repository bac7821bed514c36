/** Reads promptfoo's results: its JSON output of version 2 or 3, and its JSON Lines. */
import { isJsonMap, listIn, mapIn, type JsonMap } from '../../json';
import type { Expected } from '../../probes/expected';
import type { LoggedReply } from '../answers/logged-answer';
import { quote, Refusal } from '../refusal';
import { listingShape, type Listing } from '../shapes/listing';
import type { Collector } from '../table/collector';
import { asText, failedCall, firstText, questionIn } from './call-parts';
import { filledIn, modelNamer, replyOfOutput } from './promptfoo-parts';
import { recordShape } from './record-shape';

const LABEL = 'promptfoo';
const EXPECTATION = 'a result of promptfoo, with prompt.raw';
const CALL_FAILED = 2;
const NOT_LITERAL = /^(file:\/\/|package:)|\{[{%]/;

function isResult(value: unknown): value is JsonMap {
  const { prompt, provider, success } = mapIn(value);
  return typeof mapIn(prompt).raw === 'string' && (provider ?? success) !== undefined;
}

/** `error` is also set when an assertion fails on a real answer, so it alone is no failed call. */
function replyOfResult({
  response,
  error,
  failureReason,
  latencyMs,
  success,
}: JsonMap): LoggedReply {
  const { output = null, error: ownError, finishReason, cached, isRefusal } = mapIn(response);
  if (ownError || output === null || failureReason === CALL_FAILED)
    return failedCall(ownError || error);
  const said = isRefusal ? { reply: { text: '', refusal: asText(output) } } : replyOfOutput(output);
  return {
    ...said,
    finishReason: firstText(finishReason),
    cached: cached === true,
    passed: typeof success === 'boolean' ? success : undefined,
    latencyMs: typeof latencyMs === 'number' ? latencyMs : undefined,
  };
}

/** Only a lone `equals` names the right answer. Other assertions name a part of it, or a rubric. */
function expectedOf({ testCase, gradingResult, vars }: JsonMap): Expected | undefined {
  const assertions =
    mapIn(testCase).assert ??
    listIn(mapIn(gradingResult).componentResults).map((result) => mapIn(result).assertion);
  const [equals, other] = listIn(assertions)
    .map(mapIn)
    .filter(({ type }) => type === 'equals');
  if (!equals || other || equals.transform) return undefined;
  if (isJsonMap(equals.value)) return equals.value;
  const text = filledIn(asText(equals.value), mapIn(vars ?? mapIn(testCase).vars));
  return NOT_LITERAL.test(text) ? undefined : firstText(text);
}

/** With one placeholder for every prompt or answer, the scores would mean nothing. */
function refuseStripped({ prompt, response }: JsonMap): void {
  if (mapIn(prompt).raw !== '[prompt stripped]' && mapIn(response).output !== '[output stripped]')
    return;
  throw new Refusal(
    'promptfoo stripped the prompts or the answers from these results. Export them again without PROMPTFOO_STRIP_PROMPT_TEXT and PROMPTFOO_STRIP_RESPONSE_OUTPUT.',
  );
}

function resultReader(
  { answers }: Collector,
  summary: JsonMap = {},
  run?: string,
): (result: unknown) => boolean {
  const nameOf = modelNamer();
  // Results come in any order, so the list of columns numbers them where there is one.
  listIn(summary.prompts)
    .map(mapIn)
    .forEach(({ provider, label }, column) => nameOf(asText(provider), label, column));
  return (result) => {
    if (!isResult(result)) return false;
    refuseStripped(result);
    const { provider, promptIdx } = result;
    const { raw, label } = mapIn(result.prompt);
    const name = isJsonMap(provider) ? firstText(provider.label, provider.id) : provider;
    answers.add({
      model: firstText(nameOf(asText(name), label, promptIdx)),
      ...questionIn(raw),
      replies: [replyOfResult(result)],
      expected: expectedOf(result),
      time: summary.timestamp,
      run: run ?? firstText(result.evalId),
    });
    return true;
  };
}

function resultsUnder(path: string[]): Listing {
  return {
    label: LABEL,
    path,
    noun: 'result',
    open(outline, first, { collector }) {
      const summary = mapIn(path.length > 1 ? outline.results : outline);
      if (first === undefined && 'successes' in mapIn(summary.stats))
        throw new Refusal('This run of promptfoo holds no results, so it has no answers.');
      if (!isResult(first)) return undefined;
      const read = resultReader(collector, summary, firstText(outline.evalId));
      return (item) => {
        if (!read(item)) collector.pass.badRow(`there is ${quote(item)}; expected ${EXPECTATION}`);
      };
    },
  };
}

export const promptfooRun = listingShape(resultsUnder(['results', 'results']));

/** promptfoo's library returns the summary without the file's wrapper. */
export const promptfooSummary = listingShape(resultsUnder(['results']));

export const promptfooResult = recordShape({
  label: LABEL,
  expectation: EXPECTATION,
  fits: isResult,
  open: (collector) => resultReader(collector),
});
