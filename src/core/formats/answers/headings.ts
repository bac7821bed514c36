/** The usual headings of a table with one answer a row. */
import { fieldOfHeading, keyOf, SERIES_HEADINGS, TIME_HEADINGS } from '../table/headings';

/** Returns a heading without case or separators, so that `actualOutput` is `actual_output`. */
export function bareKey(heading: string): string {
  return keyOf(heading).replace(/[^\p{L}\d]/gu, '');
}

const words = (list: string): string[] => list.split(' ').map(bareKey);

/** Where a row has several headings of one role, the first in the list takes it. */
const HEADINGS = {
  prompt: words(
    'messages prompt prompt_text user_prompt user_message instruction question question_text query user_query problem user_input input_text input',
  ),
  system: words('system system_prompt system_message'),
  id: words('prompt_id question_id item_id example_id task_id case_id test_id doc_id qid id'),
  answer: words(
    'response response_text model_response llm_response actual_output model_output llm_output model_answer generated_answer completion generated_text generation reply output_text prediction output answer',
  ),
  toolCalls: words('tool_calls tool_call function_call'),
  expected: words(
    'expected expected_output expected_answer expected_response ref_answer reference_answer reference ground_truth gold gold_answer correct_answer ideal target answer',
  ),
  model: [
    ...words('model model_name model_id llm'),
    ...SERIES_HEADINGS.map(bareKey),
    ...words('engine deployment provider'),
  ],
  time: [...TIME_HEADINGS.map(bareKey), ...words('created started_at start_time')],
  run: words('run run_id run_name experiment experiment_id eval_id'),
  error: words('error error_message error_msg error_str exception is_error'),
  status: words('status status_code http_status level'),
  finishReason: words('finish_reason stop_reason done_reason'),
  milliseconds: words('latency_ms duration_ms elapsed_ms response_time_ms'),
  seconds: words('latency_s latency_sec latency_seconds duration_s duration_seconds elapsed_s'),
  cached: words('cached cache_hit from_cache is_cached'),
};

/** These shape an answer as the prompt does, but are neither the prompt nor the model. */
const SETTINGS = words(
  'temperature temp top_p top_k reasoning_effort provider model_version version prompt_version variant template persona context contexts retrieval_context passage document options choices tools image image_url',
);

const SAID =
  /^(pred|predicted|generated)$|(pred|prediction|response|output|completion|generation|reply|answer)\d*$/;
const NOT_SAID =
  /^(true|right|correct|gold|target|gt|ref|label|wrong|parsed|extracted|final|normali[sz]ed|clean|short|is|has|num|max|total|judge|grader|expected)/;

/**
 * A data set calls the right answer `answer`, and scoring that would find any model steady. Where
 * nothing else is the right answer, a heading such as `pred` or `gpt4_response` is what was said.
 */
export function rivalsOfAnswer(headings: readonly string[]): string[] {
  const others = headings.filter((heading) => bareKey(heading) !== 'answer');
  const isUsual = (key: string) => HEADINGS.answer.includes(key) || HEADINGS.expected.includes(key);
  if (others.map(bareKey).some(isUsual)) return [];
  return others.filter(
    (heading) => SAID.test(bareKey(heading)) && !NOT_SAID.test(bareKey(heading)),
  );
}

export type Role = keyof typeof HEADINGS;

/** The position of each role in a row. */
export type AnswerColumns = Partial<Record<Role, number>> & {
  /** Every column that holds a part of the prompt, such as `instruction` and `input`. */
  promptParts: number[];
};

/** `ruledOut` holds the bare keys that are known not to hold the model's answer in this input. */
export function answerColumnsOf(
  headings: readonly string[],
  ruledOut: ReadonlySet<string> = new Set(),
): AnswerColumns {
  const keys = headings.map(bareKey);
  const columns: AnswerColumns = { promptParts: [] };
  const taken = new Set<number>();
  const hasAnswer = keys.includes('answer') || ruledOut.has('answer');
  const answer = [...(hasAnswer ? rivalsOfAnswer(headings).map(bareKey) : []), ...HEADINGS.answer];
  for (const [role, usual] of Object.entries({ ...HEADINGS, answer }) as [Role, string[]][]) {
    const found = usual
      .filter((key) => role !== 'answer' || !ruledOut.has(key))
      .map((key) => keys.indexOf(key))
      .filter((index) => index >= 0 && !taken.has(index));
    if (found.length === 0) continue;
    taken.add((columns[role] = found[0]!));
    if (role === 'prompt') columns.promptParts = found;
  }
  return columns;
}

export function isAnswerHeading(heading: string): boolean {
  return HEADINGS.answer.includes(bareKey(heading));
}

export function isSettingHeading(heading: string): boolean {
  return SETTINGS.includes(bareKey(heading));
}

/** Rows that come with their own CI, fault or other field are episodes, whatever text they carry. */
export function hasScores(headings: readonly string[]): boolean {
  return headings.some((heading) => fieldOfHeading(keyOf(heading)));
}

/** Whether these are the headings of one answer a row. The cells may still prove to be counts. */
export function namesAnswers(headings: readonly string[]): boolean {
  if (!headings.some(isAnswerHeading) || hasScores(headings)) return false;
  const { prompt, id, time } = answerColumnsOf(headings);
  if (prompt !== undefined) return true;
  // In a log of requests or jobs, `id` names the row or the host, and `output` says how it went.
  return id !== undefined && (time === undefined || bareKey(headings[id]!) !== 'id');
}
