import { isJsonMap } from '../../json';
import { OWN_KINDS } from '../format-names';
import { quote, Refusal } from '../refusal';
import type { Spot } from '../text/json-excerpt';
import type { Shape } from './shape';

export function toolTexts(result: unknown): string[] {
  if (!isJsonMap(result) || !Array.isArray(result.content)) return [];
  return result.content.flatMap((part) =>
    isJsonMap(part) && typeof part.text === 'string' ? part.text : [],
  );
}

/** An MCP tool result, `{"content": [{"text": "..."}]}`, holds other inputs as text. */
export const toolResult: Shape = {
  label: OWN_KINDS.toolResult,
  open:
    ({ collector }) =>
    (result) => {
      const texts = toolTexts(result);
      if (texts.length === 0) return false;
      if (result.isError === true)
        throw new Refusal(`The tool result is an error: ${quote(texts[0])}.`);
      const withData = texts.filter((text) => /^\s*[[{]|```/.test(text));
      if (withData.length > 0 && withData.length < texts.length) {
        collector.pass.warn('Parts of the tool result that are prose were left out.');
      }
      const chosen = withData.length > 0 ? withData : texts;
      const parts = result.content as unknown[];
      const spotOf = (index: number): Spot => ({
        holder: parts,
        keys: [parts.findIndex((part) => isJsonMap(part) && part.text === chosen[index]), 'text'],
      });
      collector.pass.each(chosen, undefined, (text) => collector.readInner(text), spotOf);
      return true;
    },
};
