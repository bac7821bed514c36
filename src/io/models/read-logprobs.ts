/** Asks for the log probabilities of a reply's first token, in whichever way the server takes. */
import { listIn, mapIn, stringIn } from '../../core/json';
import { readingOf, TOP_TOKENS, type Reading } from '../../core/canary';
import type { Endpoint } from '../../core/probes/endpoint';
import type { Connection } from './connection';
import { EndpointError } from './errors/endpoint-error';
import { learnRefusal, planChat, type ChatPlan } from './sampling/parameters';
import { clearRepeat, foreignReply, requestJson, type CallOptions } from './request';

export interface LogprobReply {
  /** It is absent if the request failed, or if the reply held no log probabilities. */
  reading?: Reading;
  /** Whether the server refused to give log probabilities, or answered without them. */
  lacksLogprobs?: boolean;
  error?: string;
  /** Whether further requests would end in the same way. */
  hopeless?: boolean;
}

/** Some servers list at most five tokens, and Together takes the number in `logprobs` itself. */
const FORMS = [
  { logprobs: true, top_logprobs: TOP_TOKENS },
  { logprobs: true, top_logprobs: 5 },
  { logprobs: 5 },
];

const ABOUT_LOGPROBS = /log[ _]?prob/i;
/** A model that reasons unseen turns down a cap of one token, and has no first token to show. */
const NEEDS_MORE_TOKENS = /max_\w*tokens.*(was reached|minimum|at least|>= ?\d)/i;

interface Manner {
  /** An index into `FORMS`. */
  form: number;
  /**
   * Whether to turn off llama.cpp's prompt cache. What it holds depends on other users' requests,
   * and decides how a prompt is batched, which moves a quantised model's log probabilities.
   */
  avoidsCache: boolean;
}

/** The manner in which each endpoint last answered. */
const manners = new Map<string, Manner>();

function firstManner({ preset }: Endpoint): Manner {
  const avoidsCache = ['llamacpp', 'browser', 'custom'].includes(preset);
  return { form: preset === 'together' ? FORMS.length - 1 : 0, avoidsCache };
}

function planRequest(endpoint: Endpoint, prompt: string, { form, avoidsCache }: Manner): ChatPlan {
  // Some servers apply the temperature first, and at 0 would leave one token with any chance.
  const plan = planChat(endpoint, { prompt, maxTokens: 1, temperature: 1 });
  const body = {
    ...(avoidsCache && { cache_prompt: false }),
    ...plan.body,
    // In a stream, some servers leave out the alternatives.
    stream: undefined,
    stream_options: undefined,
    top_logprobs: undefined,
    ...FORMS[form],
  };
  return { ...plan, body, optional: plan.optional.filter((field) => !field.startsWith('stream')) };
}

function readingIn(choice: unknown): Reading | undefined {
  const logprobs = mapIn(mapIn(choice).logprobs);
  const [first] = [...listIn(logprobs.reasoning_content), ...listIn(logprobs.content)];
  // The older shape has a map from token to log probability for each position.
  if (!first) return readingOf(Object.entries(mapIn([logprobs.top_logprobs].flat()[0])));
  return readingOf(
    listIn(mapIn(first).top_logprobs)
      .map(mapIn)
      .map(({ token, logprob }) => [stringIn(token), logprob]),
  );
}

/** Only a cancel throws. */
export async function readLogprobs(
  connection: Connection,
  prompt: string,
  options: CallOptions = {},
): Promise<LogprobReply> {
  const { endpoint } = connection;
  const key = JSON.stringify([endpoint.preset, endpoint.baseUrl, endpoint.model]);

  // This recursion ends, because each repeat gives up a form or a field.
  async function ask(manner: Manner): Promise<LogprobReply> {
    const plan = planRequest(endpoint, prompt, manner);
    try {
      const reply = await requestJson(connection, '/chat/completions', plan.body, options);
      const { choices } = mapIn(reply);
      if (!Array.isArray(choices)) throw foreignReply(connection);
      const reading = readingIn(choices[0]);
      if (reading) manners.set(key, manner);
      else manners.delete(key);
      const error = 'The server answered without log probabilities.';
      return reading ? { reading } : { lacksLogprobs: true, error };
    } catch (error) {
      if (!(error instanceof EndpointError) || error.fault.outlook === 'temporary') throw error;
      const { objection } = error.fault;
      const clues = objection?.clues ?? error.message;
      const isRefusal = ABOUT_LOGPROBS.test(clues);
      let next: Manner;
      if (isRefusal && objection && manner.form + 1 < FORMS.length) {
        next = { ...manner, form: manner.form + 1 };
      } else if (isRefusal || NEEDS_MORE_TOKENS.test(clues)) {
        manners.delete(key);
        const said = /\(HTTP .*/s.exec(error.message)?.[0] ?? '';
        const refusal = `The server refused to give log probabilities. ${said}`.trim();
        return { lacksLogprobs: true, error: refusal, hopeless: true };
      } else if (objection && learnRefusal(endpoint, plan, objection)) next = manner;
      // A strict server need not name the field that it does not know.
      else if (objection && manner.avoidsCache) next = { ...manner, avoidsCache: false };
      else throw error;
      await clearRepeat(connection, error);
      return ask(next);
    }
  }

  return ask(manners.get(key) ?? firstManner(endpoint)).catch((error: unknown) => {
    options.signal?.throwIfAborted();
    if (!(error instanceof EndpointError)) throw error;
    return { error: error.message, hopeless: error.fault.outlook === 'hopeless' };
  });
}
