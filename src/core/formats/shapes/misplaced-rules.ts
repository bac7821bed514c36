import { RULES_FORMAT } from '../../rules/rules-file';
import { Refusal } from '../refusal';
import type { Shape } from './shape';

/** A rules file holds no episodes. It is recognised only to tell the user where it belongs. */
export const misplacedRules: Shape = {
  open: () => (value) => {
    if (value.format !== RULES_FORMAT) return false;
    throw new Refusal(
      'This is a rules file, not episodes. Import it on the Rules screen, or give it to --rules.',
    );
  },
};
