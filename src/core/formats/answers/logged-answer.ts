import type { Reply } from '../../agreement/chat-message';
import type { Expected } from '../../probes/expected';
import type { ChatMessage } from '../../probes/request';

/** One call of a model, as another tool logged it. Every reader of such logs makes these. */
export interface LoggedAnswer {
  /** The name of the model, which names the series. */
  model?: string;
  /** What was asked. An answer with no prompt, no messages and no `group` is an episode by itself. */
  prompt?: string;
  messages?: ChatMessage[];
  /** The log's own id for the question. Answers with different ids are never put together. */
  group?: string;
  /** The replies of the call. There are several if it asked for several choices. */
  replies: LoggedReply[];
  expected?: Expected;
  /** The time as the log wrote it: text, or epoch seconds or milliseconds. */
  time?: unknown;
  /** The log's own name for the run that the call was part of. */
  run?: string;
  /** What else shaped the answer, by name. A prompt whose answers differ in it gets a warning. */
  settings?: Record<string, string>;
}

export interface LoggedReply {
  reply?: string | Reply;
  /** The error of a call that failed. Such a call has no reply. */
  failure?: string;
  /** Why the reply ended, as the server put it. It may show a cut, a filter or a failure. */
  finishReason?: string;
  /** Whether a token limit ended the reply. */
  cutOff?: boolean;
  /** Whether the tool took the reply from its cache, and so did not ask the model. */
  cached?: boolean;
  latencyMs?: number;
  /** Whether it passed the tool's own assertions or scores. Of a call's replies, only one says so. */
  passed?: boolean;
}
