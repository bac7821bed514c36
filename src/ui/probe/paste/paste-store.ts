import type { FieldRules } from '../../../core/agreement/field-rules';
import { createUserStore } from '../../data/user-stores';

export interface Pasted {
  prompt: string;
  expected: string;
  fields?: FieldRules;
  /** A text for each field, blank ones included. */
  answers: string[];
}

/** The pasted text lives outside the view, so that it outlives a change of tab or screen. */
export const usePasted = createUserStore<Pasted>(() => ({
  prompt: '',
  expected: '',
  answers: ['', '', ''],
}));
