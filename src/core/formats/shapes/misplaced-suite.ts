/** A suite file holds no episodes. It is recognised only to tell the user where it belongs. */
import { isJsonMap } from '../../json';
import { SUITE_FORMAT } from '../../suite-file/types';
import { MISPLACED_SUITE, Refusal } from '../refusal';
import type { Shape } from './shape';

const YAML_FORMAT = new RegExp(`^(\\{ *)?format: +["']?${SUITE_FORMAT}\\b`, 'm');
const YAML_PROMPTS = /^prompts:[ \t]*[[\r\n]/m;
const YAML_OTHER_KEY = /^(models|settings):[ \t]*[[{\r\n]/m;

export function refuseSuite(): never {
  throw new Refusal(
    `${MISPLACED_SUITE}, which holds prompts and no answers. Import it on the Suites screen, or give it to waver run.`,
  );
}

/** Judges by the start of a text. A suite file may leave its `format` out. */
export function isYamlSuite(head: string): boolean {
  return YAML_FORMAT.test(head) || (YAML_PROMPTS.test(head) && YAML_OTHER_KEY.test(head));
}

export const misplacedSuite: Shape = {
  open:
    () =>
    ({ format, prompts, models }) => {
      const hasModels = Array.isArray(models) && isJsonMap(models[0]) && 'baseUrl' in models[0];
      return (format === SUITE_FORMAT || (hasModels && Array.isArray(prompts))) && refuseSuite();
    },
};
