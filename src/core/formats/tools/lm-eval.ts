/** Reads the samples that lm-evaluation-harness writes with `--log_samples`. */
import { isJsonMap, listIn, type Json, type JsonMap } from '../../json';
import type { Expected } from '../../probes/expected';
import { Refusal } from '../refusal';
import { parseLoosely } from '../text/loose-json';
import { asText, firstText, questionIn } from './call-parts';
import { recordShape } from './record-shape';

/** GSM8K's target is a worked solution, which ends in a line such as `#### 18`. */
const FINAL_ANSWER = /(?:^|\n)#### *(.+)\s*$/;

function isSample(sample: JsonMap): boolean {
  return 'doc_id' in sample && Array.isArray(sample.resps);
}

/** The harness writes this file of totals beside the samples. */
function isTotals(document: JsonMap): boolean {
  return isJsonMap(document.results) && isJsonMap(document.configs) && 'n-shot' in document;
}

/** Newer versions write `{gen_args_0: {arg_0, arg_1}}` where older ones wrote lists. */
function itemsOf(value: Json | undefined): Json[] {
  if (!isJsonMap(value)) return listIn(value);
  const numberIn = (key: string): number => Number(key.split('_').at(-1));
  return Object.entries(value)
    .sort(([a], [b]) => numberIn(a) - numberIn(b))
    .map(([, item]) => item);
}

/** Such a request has the text to score where a generating one has its settings. */
function asksForLikelihood(sample: JsonMap): boolean {
  const [, second] = itemsOf(itemsOf(sample.arguments)[0]);
  // A score is a log-likelihood and whether the text was the likeliest.
  const [response, isGreedy] = listIn(listIn(sample.resps)[0]);
  const isContinuation = typeof second === 'string' && !second.startsWith('{');
  const isScore = Array.isArray(response) || typeof isGreedy === 'boolean';
  return isContinuation || isScore || 'word_perplexity' in sample;
}

/** Without `exact_match`, a target is a reference text, test code or a mere placeholder. */
function expectedOf(sample: JsonMap): Expected | undefined {
  const target = asText(sample.target).trim();
  const final = FINAL_ANSWER.exec(target)?.[1];
  if (final || !('exact_match' in sample) || target.includes('\n')) return final;
  const acceptable = /^\[['"]/.test(target) ? listIn(parseLoosely(target)) : [];
  return acceptable.length > 0 ? acceptable.map(asText) : firstText(target);
}

export const lmEvalSample = recordShape({
  label: 'lm-evaluation-harness',
  expectation: 'a sample of lm-evaluation-harness, with doc_id and resps',
  fits: (record) => isSample(record) || isTotals(record),
  open({ pass, answers }) {
    const firstFilters = new Map<string, Json | undefined>();

    /** Each filter logs the same answers again. Older versions do not name the filter. */
    const isLoggedAgain = ({ doc_id, prompt_hash, filter, resps, ...rest }: JsonMap): boolean => {
      const key = JSON.stringify([doc_id, prompt_hash ?? rest.arguments, filter ? null : resps]);
      if (firstFilters.has(key)) return !filter || firstFilters.get(key) !== filter;
      firstFilters.set(key, filter);
      return false;
    };

    return (sample) => {
      if (isTotals(sample)) {
        throw new Refusal(
          'These are the totals of lm-evaluation-harness, which hold no answers. Run it with --log_samples, and import a file named samples_….jsonl.',
        );
      }
      if (!isSample(sample)) return false;
      if (asksForLikelihood(sample)) {
        throw new Refusal(
          `At ${pass.place}, this sample of lm-evaluation-harness holds log-likelihoods: the model wrote no answer. Waver reads the samples of a generate_until task.`,
          undefined,
          pass.line,
        );
      }
      if (isLoggedAgain(sample)) return true;
      const requests = itemsOf(sample.arguments);
      const responses = listIn(sample.resps);
      // The harness scores a document once, however many answers it got.
      const passed = typeof sample.exact_match === 'number' ? sample.exact_match > 0 : undefined;
      responses.forEach((repeats, request) => {
        const [asked] = itemsOf(requests[request]);
        const [only, second] = listIn(asked);
        answers.add({
          // A chat model's messages are JSON text inside a list of one.
          ...questionIn(typeof only === 'string' && second === undefined ? only : asked),
          group: asText(sample.doc_id),
          replies: [repeats].flat().map((text, repeat) => ({
            reply: asText(text),
            passed: request + repeat === 0 ? passed : undefined,
          })),
          expected: expectedOf(sample),
        });
      });
      return responses.length > 0;
    };
  },
});
