import { create } from 'zustand';

export interface Pasted {
  prompt: string;
  expected: string;
  /** A text for each field, blank ones included. */
  answers: string[];
}

/** Outside the view, so that it outlives a change of tab or screen. */
export const usePasted = create<Pasted>(() => ({
  prompt: '',
  expected: '',
  answers: ['', '', ''],
}));
