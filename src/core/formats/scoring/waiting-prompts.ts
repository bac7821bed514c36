/** Keeps the answers of prompts that were asked once, within a bounded size, in case they recur. */

export interface WaitingPrompt {
  key: string;
  episode: number;
  answers: string[];
}

/**
 * In one queue, a long list of prompts would push each of them out before its next turn. So the
 * `early` prompts keep their places, and only the `late` ones give way to newer prompts.
 */
export interface WaitingState {
  early: WaitingPrompt[];
  late: WaitingPrompt[];
}

/** A prompt that has not recurred within so many episodes is forgotten. */
export const LONGEST_WAIT = 50_000;
const QUEUE_CHARACTERS = 1_000_000;
const CHARACTERS_A_PROMPT = 200;

function sizeOf({ answers }: WaitingPrompt): number {
  return answers.reduce((sum, { length }) => sum + length, CHARACTERS_A_PROMPT);
}

class Queue {
  readonly prompts = new Map<string, WaitingPrompt>();
  size = 0;

  constructor(prompts: WaitingPrompt[]) {
    for (const prompt of prompts) this.add(prompt);
  }

  add(prompt: WaitingPrompt): void {
    this.prompts.set(prompt.key, prompt);
    this.size += sizeOf(prompt);
  }

  take(key: string): WaitingPrompt | undefined {
    const prompt = this.prompts.get(key);
    if (prompt) this.size -= sizeOf(prompt);
    this.prompts.delete(key);
    return prompt;
  }

  dropOldestWhile(isDue: (oldest: WaitingPrompt) => boolean): void {
    for (const prompt of this.prompts.values()) {
      if (!isDue(prompt)) return;
      this.take(prompt.key);
    }
  }
}

export class WaitingPrompts {
  readonly #early: Queue;
  readonly #late: Queue;

  constructor({ early, late }: WaitingState = { early: [], late: [] }) {
    this.#early = new Queue(early);
    this.#late = new Queue(late);
  }

  get state(): WaitingState {
    return { early: [...this.#early.prompts.values()], late: [...this.#late.prompts.values()] };
  }

  get isEmpty(): boolean {
    return this.#early.size + this.#late.size === 0;
  }

  take(key: string): WaitingPrompt | undefined {
    return this.#early.take(key) ?? this.#late.take(key);
  }

  add(prompt: WaitingPrompt): void {
    const hasExpired = ({ episode }: WaitingPrompt) => prompt.episode - episode > LONGEST_WAIT;
    const isFull = ({ size }: Queue) => size + sizeOf(prompt) > QUEUE_CHARACTERS;
    this.#early.dropOldestWhile(hasExpired);
    if (!isFull(this.#early)) return this.#early.add(prompt);
    this.#late.dropOldestWhile((oldest) => isFull(this.#late) || hasExpired(oldest));
    this.#late.add(prompt);
  }
}
