/** Answers that are data: JSON, and the arguments of tool calls. */
export { compareFields, FieldSet, type OpenTexts } from './compare-fields';
export {
  fieldsOfCalls,
  fieldsOfJson,
  labelOf,
  TOOLS_FIELD,
  type DataField,
  type LayoutOptions,
} from './fields';
export { asksForJson, INVALID_JSON, jsonIn, parseData } from './find-json';
export { FIELD_STATES, tallyFields, valueInWords, type FieldTally, type ValueTally } from './tally';
