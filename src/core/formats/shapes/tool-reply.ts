import type { Shape } from './shape';
import { toolTexts } from './tool-result';

/** A JSON-RPC reply has a tool result under `result`. */
export const toolReply: Shape = {
  open: (context) => (reply) => {
    if (toolTexts(reply.result).length === 0) return false;
    context.item(reply.result);
    return true;
  },
};
