/** Checks an answer against what was expected, in the way that suits the kind of answer. */
import { isJsonMap, type Json } from '../../json';
import type { Expected } from '../../probes/expected';
import type { ExpectedCheck } from '../correct';
import { asksForJson, jsonIn, parseData, type LayoutOptions } from '../data';
import type { FieldRules } from '../field-rules';
import { contentOf, type AnswerContent } from '../kinds';
import { callsIn } from '../tool-calls';
import { checkCode } from './code';
import { callsInWords, checkCalls, checkFields, checkJson } from './data';
import { askingOf, type Asking } from './targets';
import { bestOf, miss, quote, TextCheck } from './text';

// The answer to such a question may show the code again, but it is in the words beside it.
const ASKS_ABOUT_CODE =
  /\bwhat\b[^.?\n]{0,80}\b(?:print(?:s|ed)?|output|return|complexity|result|value|evaluate)\b[^.?\n]{0,40}[?:]/i;
export const LIKE_A_TOOL = /^[a-z\d]+_\w+$/i;
const ANNOUNCES =
  /^calling\b|\b(?:I(?:['’]ll|['’]m| will| am)|let me)(?: \w+){0,3} (?:call|us|invok|run|runn)(?:e|ing)?\b/i;
const NO_CALL = 'Calls no tool';

/** Returns the data that an expected text holds, whether bare, in a fence or as a written call. */
function dataIn(text: string): Json | undefined {
  const [call, ...more] = callsIn(text) ?? [];
  if (call && more.length === 0) return { ...call };
  if (!/^(?:```(?:json)?\s*)?[{[]/.test(text)) return undefined;
  const data = text.startsWith('`') ? jsonIn(text, '') : parseData(text);
  return typeof data === 'symbol' ? undefined : data;
}

export class AnswerKey {
  private readonly asking: Asking;
  private readonly options: LayoutOptions;
  /** The acceptable texts, less those that hold a JSON object. */
  private readonly texts: string[] = [];
  private readonly data: Json[] = [];
  /** The texts that name no tool. To write about a tool is not to call it. */
  private readonly sayable: string[];
  private readonly words: TextCheck;

  constructor(
    expected: Expected,
    prompt: string,
    private readonly toolNames: Set<string>,
    rules: FieldRules | undefined,
    instructions: string,
  ) {
    this.asking = askingOf(prompt);
    this.options = { prompt, rules };
    if (isJsonMap(expected)) this.data.push(expected);
    else
      for (const text of [expected].flat().map((one) => one.trim())) {
        const data = dataIn(text);
        if (data !== undefined) this.data.push(data);
        if (text && !isJsonMap(data)) this.texts.push(text);
      }
    this.sayable = this.texts.filter((text) => !toolNames.has(text));
    this.words = new TextCheck(this.sayable, this.asking, instructions);
  }

  get isEmpty(): boolean {
    return this.texts.length + this.data.length === 0;
  }

  check(answers: readonly string[]): ExpectedCheck[] {
    const known = new Map<string, ExpectedCheck>();
    return answers.map((answer) => {
      const check = known.get(answer) ?? this.checkOne(answer);
      known.set(answer, check);
      return check;
    });
  }

  private checkOne(answer: string): ExpectedCheck {
    if (this.isEmpty) return { why: 'The expected answer is empty' };
    if (!answer.trim()) return miss('The answer is empty');
    if (this.sayable.includes(answer.trim())) return { right: true };
    const content = contentOf(answer, this.options.prompt);
    const asData = this.data.flatMap((data) => this.checkData(content, data) ?? []);
    // A list written as text is compared as a list where the answer is one.
    const isSettled =
      content.kind === 'json' && Array.isArray(content.data) && asData.length >= this.texts.length;
    const asText = this.texts.length > 0 && !isSettled ? [this.checkText(content, answer)] : [];
    return bestOf([...asData, ...asText]);
  }

  private checkData(content: AnswerContent, wanted: Json): ExpectedCheck | undefined {
    const { asking, options } = this;
    const name = isJsonMap(wanted) ? wanted.name : undefined;
    if (content.kind !== 'calls' && typeof name === 'string' && this.toolNames.has(name))
      return miss(NO_CALL);
    if (content.kind === 'json') return checkJson(content.data, wanted, asking, options);
    if (!isJsonMap(wanted)) return undefined;
    if (content.kind === 'calls') return checkCalls(content.calls, wanted, asking, options);
    if (content.kind === 'invalid json') return miss('The JSON is not valid');
    return miss('arguments' in wanted ? NO_CALL : 'Gives no JSON');
  }

  private checkText(content: AnswerContent, answer: string): ExpectedCheck {
    const { texts, sayable, options } = this;
    const { prompt } = options;
    if (content.kind === 'calls')
      return content.calls.some(({ name }) => texts.includes(name))
        ? { right: true }
        : miss(`Calls ${callsInWords(content.calls)}, not ${quote(texts.join(' or '))}`);
    if (sayable.length === 0) return miss(NO_CALL);
    if (content.kind === 'json') return checkFields(content.data, sayable, this.words, options);
    if (content.kind === 'invalid json' && asksForJson(prompt))
      return miss('The JSON is not valid');
    if (content.kind === 'code' && !ASKS_ABOUT_CODE.test(prompt))
      return checkCode(content.code, sayable, prompt);
    const mayBeTool = sayable.find((text) => LIKE_A_TOOL.test(text) && answer.includes(text));
    if (mayBeTool && ANNOUNCES.test(answer))
      return { why: `Writes about ${quote(mayBeTool)}, which may be a tool that it does not call` };
    const check = this.words.check(answer);
    // No ordinary word stands in the place of a name such as `lookup_order`.
    const hasNoRival = !answer.includes('_') && sayable.every((text) => LIKE_A_TOOL.test(text));
    return check.right === false && hasNoRival
      ? miss(`Does not give ${quote(sayable.join(' or '))}`)
      : check;
  }
}
