import { isJsonMap } from '../../json';
import type { Shape } from './shape';

/** A fleet may lie under `snapshot`, with its time beside that key. */
export const fleetSnapshot: Shape = {
  open: (context) => (value) => {
    const { snapshot } = value;
    if (!isJsonMap(snapshot) || !Array.isArray(snapshot.nodes)) return false;
    context.item({ ...value, ...snapshot, snapshot: null });
    return true;
  },
};
