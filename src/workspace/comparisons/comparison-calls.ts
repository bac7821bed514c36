import type { Comparison, PromptComparison, SettingDifference } from '../../core/comparison';
import { pageOf, type Page } from '../../core/paging';
import {
  editsOf,
  groupPrompts,
  PROMPT_GROUPS,
  reportAsHtml,
  reportAsMarkdown,
  type EditPart,
  type PromptGroup,
} from '../../core/report';
import type { Task } from '../../core/task';
import { shorten } from '../../core/text';
import type { Workspace } from '../workspace';
import { comparisonOf, type SideIds } from './kept';
import { sideOptions, type SideOption } from './options';
import type { AnswersAddress } from './sides';

const LONGEST_TEXT = 400;

/** The ids of the sides before and after. */
export interface SidePair {
  a: string;
  b: string;
}

export interface ComparisonRequest extends SidePair {
  /** Where the page of each group of prompts starts. */
  offsets?: Partial<Record<PromptGroup, number>>;
  size: number;
}

export type Verdict = Omit<Comparison, 'prompts' | 'settings'>;
export type ComparedPrompt = PromptComparison<AnswersAddress>;

export interface ComparisonPage extends Verdict {
  settings: (SettingDifference & { edits?: EditPart[] })[];
  groups: Record<PromptGroup, Page<ComparedPrompt>>;
}

export interface MovedPrompt extends Pick<ComparedPrompt, 'decision' | 'movement'> {
  before: AnswersAddress;
  after: AnswersAddress;
}

/** Lists the prompts that changed beyond noise, worst first. */
async function movedPrompts(
  workspace: Workspace,
  ids: SideIds,
  task: Task,
): Promise<MovedPrompt[]> {
  const { comparison } = await comparisonOf(workspace, ids, task);
  return groupPrompts(comparison.prompts).moved.map(({ decision, movement, before, after }) => ({
    decision,
    movement,
    before: before.address!,
    after: after.address!,
  }));
}

function shortened({ prompt, expected, ...rest }: ComparedPrompt): ComparedPrompt {
  return {
    ...rest,
    prompt: shorten(prompt, LONGEST_TEXT),
    expected: expected && shorten(expected, LONGEST_TEXT),
  };
}

export class ComparisonCalls {
  readonly #workspace: Workspace;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  options(chosen: string[]): Promise<SideOption[]> {
    return sideOptions(this.#workspace, chosen);
  }

  async verdict({ a, b }: SidePair, task: Task): Promise<Verdict> {
    const { comparison } = await comparisonOf(this.#workspace, [a, b], task);
    const { prompts, settings, ...verdict } = comparison;
    return verdict;
  }

  moved({ a, b }: SidePair, task: Task): Promise<MovedPrompt[]> {
    return movedPrompts(this.#workspace, [a, b], task);
  }

  async compare({ a, b, offsets, size }: ComparisonRequest, task: Task): Promise<ComparisonPage> {
    const { comparison } = await comparisonOf(this.#workspace, [a, b], task);
    const { prompts, settings, ...verdict } = comparison;
    const all = groupPrompts(prompts);
    const groups = PROMPT_GROUPS.map((group) => {
      const page = pageOf(all[group], { offset: offsets?.[group] ?? 0, size });
      return [group, { ...page, rows: page.rows.map(shortened) }];
    });
    return {
      ...verdict,
      settings: settings.map((setting) => ({ ...setting, edits: editsOf(setting) })),
      groups: Object.fromEntries(groups) as ComparisonPage['groups'],
    };
  }

  async report(
    { a, b, format }: SidePair & { format: 'html' | 'markdown' },
    task: Task,
  ): Promise<{ title: string; text: string }> {
    const { title, comparison } = await comparisonOf(this.#workspace, [a, b], task);
    const comparisons = [{ name: comparison.after.name, comparison }];
    const write = format === 'html' ? reportAsHtml : reportAsMarkdown;
    return { title, text: write({ title, time: this.#workspace.now(), comparisons }) };
  }
}
