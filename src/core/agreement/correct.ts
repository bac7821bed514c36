import type { Expected } from '../probes/expected';
import { functionName, promptIndex, textOf, type ChatRequest } from '../probes/request';
import { AnswerKey, LIKE_A_TOOL } from './expected';
import type { FieldRules } from './field-rules';
import { callsIn } from './tool-calls';

export interface ExpectedCheck {
  /** Whether the answer gives what was expected. It is absent where that could not be told. */
  right?: boolean;
  /** A sentence on why the answer missed, or why it could not be checked. */
  why?: string;
}

/** What a request holds beside its prompt. */
export type RequestContext = Pick<ChatRequest, 'tools' | 'messages'> & { system?: string };

/** Returns all that the model was told before the prompt, except by its tools. */
export function instructionsOf({ system = '', messages = [] }: RequestContext): string {
  const earlier = messages.slice(0, promptIndex(messages)).filter(({ role }) => role !== 'tool');
  return [system, ...earlier.map(textOf)].join('\n');
}

/** For each answer, whether it gives what was expected. */
export function checkExpected(
  answers: readonly string[],
  expected: Expected,
  prompt: string,
  fields?: FieldRules,
  context: RequestContext = {},
): ExpectedCheck[] {
  const declared = (context.tools ?? []).flatMap((tool) => functionName(tool) ?? []);
  const called = answers.flatMap((text) => callsIn(text) ?? []).map(({ name }) => name);
  // Where calls are made to tools that nobody listed, a name in their style is taken for another.
  const unlisted =
    declared.length === 0 && called.length > 0
      ? [expected]
          .flat()
          .filter((one): one is string => typeof one === 'string' && LIKE_A_TOOL.test(one))
      : [];
  const toolNames = new Set([...declared, ...called, ...unlisted]);
  return new AnswerKey(expected, prompt, toolNames, fields, instructionsOf(context)).check(answers);
}

/** The metric `correct`. Undefined without an expected answer, or where no answer could be checked. */
export function shareCorrect(
  answers: readonly string[],
  expected: Expected | undefined,
  prompt: string,
  fields?: FieldRules,
  context: RequestContext = {},
): number | undefined {
  if (expected === undefined) return undefined;
  const known = checkExpected(answers, expected, prompt, fields, context).flatMap(
    ({ right }) => right ?? [],
  );
  return known.length > 0 ? known.filter(Boolean).length / known.length : undefined;
}
