/** What goes into a comparison and what comes out. Both are plain data. */
import type { Interval } from '../agreement/groups';
import type { Sample } from '../probes/sample';
import type { SuitePrompt } from '../probes/suite';

/** Worst first. `same` means that no difference was found. */
export const DECISIONS = ['worse', 'changed', 'not assessed', 'better', 'same'] as const;
export type Decision = (typeof DECISIONS)[number];

/** The answers that one prompt got. Rows of a side that ask the same are taken together. */
export interface SideRow<Address = unknown> extends SuitePrompt {
  system?: string;
  /** A latency of 0 is one that was not recorded. */
  samples: readonly Sample[];
  /** Where the caller can show these answers. It is handed back untouched. */
  address?: Address;
}

/** One column, run or import. */
export interface Side<Address = unknown> {
  name: string;
  /** What is known of how it was asked, such as `{ Temperature: '0.7' }`. It holds no secret. */
  settings: Record<string, string>;
  rows: SideRow<Address>[];
  /** The number of prompts that it set out to ask, where that is known. */
  planned?: number;
}

/** A share from 0 to 1, or a difference of two, with its 95% interval. */
export interface Estimate extends Interval {
  value: number;
}

/** The figures are over the prompts that both sides have. */
export interface SideFigures {
  name: string;
  /** It is absent where no prompt could be checked against an expected answer. */
  accuracy?: Estimate;
  /** It is absent where no prompt has two answers that could be compared. */
  disagreement?: Estimate;
  samples: number;
  /** The samples that gave no usable answer. */
  failed: number;
  cutOff: number;
  /** The median time of a reply. */
  latencyMs?: number;
  /** The mean tokens of a request and its reply. */
  tokens?: number;
  /** The number of prompts that the other side lacks. */
  unpaired: number;
}

export interface AnswerCount {
  label: string;
  count: number;
  /** It is absent where nothing was expected, or the answer could not be checked. */
  right?: boolean;
}

export interface PromptSide<Address = unknown> {
  /** The commonest first. */
  answers: AnswerCount[];
  samples: number;
  /** The share of the checked answers that were right. */
  accuracy?: number;
  address?: Address;
}

export interface PromptComparison<Address = unknown> {
  /** The prompt, or a conversation's last user message. */
  prompt: string;
  expected?: string;
  /** `worse`, `better` and `changed` are given only beyond noise. */
  decision: Decision;
  /** The way in which it moved a long way, although chance could explain that. */
  leaning?: 'worse' | 'better' | 'changed';
  /** The field or claim that moved, as in "urgency: high rose from 0% to 100%". */
  movement?: string;
  /** Why it was not assessed, as a sentence. */
  doubt?: string;
  before: PromptSide<Address>;
  after: PromptSide<Address>;
}

export interface SettingDifference {
  name: string;
  before: string;
  after: string;
}

export interface Comparison<Address = unknown> {
  decision: Decision;
  /** The finding as one sentence, without the word of the decision. */
  finding: string;
  /** Sentences that qualify it: what could still hide, what was left out and what to do. */
  notes: string[];
  before: SideFigures;
  after: SideFigures;
  /** The accuracy after, less that before. */
  accuracyChange?: Estimate;
  /** With `same`: the largest drop that could hide, and the samples a prompt that would settle it. */
  hiding?: { drop: number; samples?: number };
  settings: SettingDifference[];
  /** Every prompt that both sides have, worst first. */
  prompts: PromptComparison<Address>[];
}
