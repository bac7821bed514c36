/** Decides what a reply is worth, and says what to do where it is worth less than was asked for. */
import { isJsonMap, listIn, mapIn, parseJson, stringIn } from '../../../core/json';
import {
  ABANDONED,
  AT_CAP,
  AT_CONTEXT_END,
  BAD_CALL,
  LOOPING,
  REFUSED,
} from '../../../core/probes/finish-reasons';
import { PRESETS } from '../../../core/probes/presets';
import type { Sample } from '../../../core/probes/sample';
import type { ChatReply } from './chat-reply';
import type { Connection } from '../connection';
import type { EndpointError } from '../errors/endpoint-error';
import { toolNameOf, type ChatPlan } from './parameters';
import { quoteServer } from '../errors/redact';

const LOOP_ADVICE =
  'The server ended an answer because the model kept repeating itself. A higher token cap will not help; try another temperature or a repetition penalty.';
const CONTEXT_ADVICE =
  "An answer reached the end of the model's context. A higher token cap will not help; shorten the prompt or serve a larger context.";

function isAtCap({ finish, tokens }: ChatReply, { used }: ChatPlan): boolean {
  // Where the server names no reason, only the count of tokens tells.
  if (!finish) return (tokens?.completion ?? 0) >= (used.maxTokens ?? Infinity);
  return AT_CAP.test(finish);
}

/** Explains a cut that the token cap did not make. */
function otherCut({ finish }: ChatReply): string | undefined {
  if (LOOPING.test(finish)) return LOOP_ADVICE;
  return AT_CONTEXT_END.test(finish) ? CONTEXT_ADVICE : undefined;
}

function emptyAdvice(reply: ChatReply, plan: ChatPlan): string {
  const { messages, stop } = plan.body;
  if (isAtCap(reply, plan)) {
    return 'The token cap was used up before the answer began, most likely on reasoning. Raise the cap, or lower the reasoning effort.';
  }
  if (/^(tool_calls|function_call)$/.test(reply.finish)) {
    return "The server reported a tool call but sent none. Check that its tool-call parser suits this model, and see the server's log.";
  }
  if (mapIn(listIn(messages).at(-1)).role === 'assistant') {
    return "The model had nothing to add to a conversation that ends with its own message. End it with a user's message or a tool's result.";
  }
  if (stop) {
    return 'The model returned no answer text. A stop sequence may have ended it at once; remove "stop" from the extra body fields.';
  }
  if (reply.reasoning.trim()) {
    return "The model reasoned and then gave no answer. Ask for a final answer in the prompt. If the answer is in the reasoning, check the server's reasoning parser and chat template.";
  }
  return 'The model returned no answer text. Raise the token cap if it reasons unseen, reword the prompt in case a filter stopped it, and check that it is a chat model with the right template.';
}

function statusOf(
  { secrets }: Connection,
  reply: ChatReply,
  plan: ChatPlan,
): Pick<Sample, 'status' | 'error'> {
  const { refusal, finish, text, toolCalls = [] } = reply;
  if (refusal)
    return { status: 'refused', error: `The model refused: ${quoteServer(refusal, secrets)}` };
  if (REFUSED.test(finish)) {
    const error =
      "A content filter stopped the answer. Reword the prompt, or change the provider's filter settings.";
    return { status: 'refused', error };
  }
  if (ABANDONED.test(finish)) {
    const error = `The server gave up on the answer (${finish}). Try again later.`;
    return { status: 'failed', error };
  }
  if (BAD_CALL.test(finish) || toolCalls.some(({ name }) => !name.trim())) {
    const error =
      "The model made a tool call that the server could not read. Simplify the tools' schemas, or try another model.";
    return { status: 'failed', error };
  }
  if (text.trim() !== '' || toolCalls.length > 0) return { status: 'usable' };
  return { status: 'empty', error: otherCut(reply) ?? emptyAdvice(reply, plan) };
}

function followsToolChoice({ toolCalls = [] }: ChatReply, choice: unknown): boolean {
  const wanted = toolNameOf(choice);
  if (wanted) return toolCalls.length > 0 && toolCalls.every(({ name }) => name === wanted);
  if (choice === 'none') return toolCalls.length === 0;
  return toolCalls.length > 0 || (choice !== 'required' && choice !== 'any');
}

function followsFormat({ text, toolCalls }: ChatReply, format: unknown): boolean {
  const { type, json_schema } = mapIn(format);
  if (toolCalls || !stringIn(type).startsWith('json')) return true;
  const data = parseJson(text);
  const needsObject = mapIn(mapIn(json_schema).schema).type === 'object';
  return needsObject ? isJsonMap(data) : data !== undefined;
}

/** Servers ignore these fields without a word, so each reply is checked against them. */
function ignoredFields({ endpoint }: Connection, reply: ChatReply, { body }: ChatPlan): string[] {
  const { name, ignores } = PRESETS[endpoint.preset];
  const warnings = {
    tool_choice:
      !followsToolChoice(reply, body.tool_choice) &&
      'An answer did not follow tool_choice, so the server may be ignoring that field.',
    response_format:
      !followsFormat(reply, body.response_format) &&
      'An answer is not the JSON that response_format asks for, so the server may be ignoring that field. Describe the JSON in the prompt too.',
  };
  if (ignores && body[ignores] !== undefined && body[ignores] !== 'auto') {
    warnings[ignores] =
      `${name} is known to ignore ${ignores} on this API, so the answers may not be held to it. Say what you need in the prompt too.`;
  }
  return Object.values(warnings).filter((warning) => warning !== false);
}

export function outcomeOf(
  connection: Connection,
  reply: ChatReply,
  plan: ChatPlan,
  failure?: EndpointError,
): Pick<Sample, 'status' | 'error' | 'cutOff' | 'runaway' | 'used'> {
  const { used } = plan;
  const cut = otherCut(reply);
  const cutOff = cut !== undefined || isAtCap(reply, plan);
  if (failure) {
    const { filtered, runaway } = failure.fault;
    const status = filtered ? 'refused' : 'failed';
    const ending = runaway ? { cutOff: false, runaway } : { cutOff };
    return { status, error: failure.message, ...ending, used };
  }
  const status = statusOf(connection, reply, plan);
  if (status.status !== 'usable') return { ...status, cutOff, used };
  // An answer that was cut off had no chance to be what was asked for.
  const warnings = cutOff ? (cut ? [cut] : []) : ignoredFields(connection, reply, plan);
  return { ...status, cutOff, used: { ...used, changes: [...used.changes, ...warnings] } };
}
