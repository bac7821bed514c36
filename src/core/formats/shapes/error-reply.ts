import type { Shape } from './shape';

/** `{"error": ...}` is only noted here, since the rest of the input decides what it means. */
export const errorReply: Shape = {
  textKeys: ['error'],
  open:
    ({ collector }) =>
    (value) => {
      if (value.error || value.errors) collector.leftovers.noteError(value);
      return false;
    },
};
