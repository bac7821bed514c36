/** Lists with one answer an item, inside an object: DeepEval's test runs, and home-made results. */
import { isJsonMap, type JsonObject } from '../../json';
import { answerColumnsOf, hasScores, namesAnswers } from '../answers/headings';
import { listingShape } from './listing';
import type { Shape } from './shape';

const USUAL_KEYS = ['results', 'data', 'rows', 'records', 'items', 'samples', 'answers', 'outputs'];
const SHARED_ROLES = ['prompt', 'expected', 'model', 'time', 'run'] as const;

/** The first call may have failed, and then has an error in place of its answer. */
function isAnswer(item: JsonObject): boolean {
  const keys = Object.keys(item);
  const { prompt, error } = answerColumnsOf(keys);
  if (prompt === undefined) return namesAnswers(keys);
  const isCount = typeof item[keys[prompt]!] === 'number';
  return !isCount && !hasScores(keys) && (namesAnswers(keys) || error !== undefined);
}

/** Makes a function that gives an item what the document says of all, unless it has its own. */
function sharedFrom(outline: JsonObject): (item: JsonObject) => JsonObject {
  const entries = Object.entries(outline).filter(([, value]) => typeof value !== 'object');
  const columns = answerColumnsOf(entries.map(([key]) => key));
  const roles = SHARED_ROLES.filter((role) => columns[role] !== undefined);
  if (roles.length === 0) return (item) => item;
  return (item) => {
    const own = answerColumnsOf(Object.keys(item));
    // Beside items with ids of their own, the document's prompt may be a mere template.
    own.prompt ??= own.id;
    const lacking = roles.filter((role) => own[role] === undefined);
    return { ...item, ...Object.fromEntries(lacking.map((role) => entries[columns[role]!]!)) };
  };
}

function answerList(label: string, path: string[], noun: string): Shape {
  return listingShape({
    label,
    path,
    noun,
    open(outline, first, context) {
      if (!isJsonMap(first) || hasScores(Object.keys(outline))) return undefined;
      const complete = sharedFrom(outline);
      if (!isAnswer(complete(first))) return undefined;
      return (item) => context.item(isJsonMap(item) ? complete(item) : item);
    },
  });
}

export const ANSWER_LISTS: Shape[] = [
  answerList('DeepEval', ['testRunData', 'testCases'], 'test case'),
  answerList('DeepEval', ['testCases'], 'test case'),
  ...USUAL_KEYS.map((key) => answerList('one answer a row', [key], 'answer')),
];
