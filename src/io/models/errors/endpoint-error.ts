/** What a 400 or 422 objected to. */
export interface Objection {
  /** The server's words. They are searched for parameter names and never shown. */
  clues: string;
  /** Whether they are about the tools or the response format. */
  isAboutTools: boolean;
}

export interface Fault {
  /** Whether asking again may help, this request alone is lost, or others would fail alike. */
  outlook: 'temporary' | 'lost' | 'hopeless';
  /**
   * What a hopeless request was refused for. One with another prompt, or other tools, may succeed.
   * `access` is a 403, which may be meant for the key or for one prompt.
   */
  about?: 'key' | 'account' | 'access' | 'prompt' | 'tools';
  timedOut?: boolean;
  /** Whether the status says that the whole server is unavailable, as a proxy's 502 does. */
  unavailable?: boolean;
  retryAfterMs?: number;
  objection?: Objection;
  /** Whether a content filter turned the prompt down. */
  filtered?: boolean;
  /** Whether the reply was ended for its length. */
  runaway?: boolean;
}

/** Why an endpoint is asked no more. */
export interface Stop {
  /** The cause, with its fix. */
  error: string;
  /** Whether the server rejected the key, or asked for one. */
  needsKey?: boolean;
}

export function stopFor(error: string, fault?: Fault): Stop {
  return fault?.about === 'key' || fault?.about === 'access'
    ? { error, needsKey: true }
    : { error };
}

/** Whether the server was silent or out of order. */
export function isOutage(fault?: Fault): boolean {
  return fault?.outlook === 'temporary' || fault?.timedOut === true;
}

/** A failed call. The message is fit to show, and holds no secret. */
export class EndpointError extends Error {
  readonly fault: Fault;

  constructor(message: string, fault: Fault) {
    super(message);
    this.name = 'EndpointError';
    this.fault = fault;
  }
}
