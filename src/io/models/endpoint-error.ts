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
  /** What a hopeless request was refused for. One with another prompt, or other tools, may succeed. */
  about?: 'key' | 'prompt' | 'tools';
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

/** A failed call. The message is fit to show, and holds no secret. */
export class EndpointError extends Error {
  readonly fault: Fault;

  constructor(message: string, fault: Fault) {
    super(message);
    this.name = 'EndpointError';
    this.fault = fault;
  }
}
