import { wordSet } from '../sentences/lexicon';
import type { Statement } from './statements';

// These are frequent in the languages that share English's letters, and rare in English.
const FOREIGN = wordSet(`
  der das und ist nicht ein eine mit von zu den auf sie sind wird werden auch oder fur im des sich
  le la les et est une un du de dans pour que qui sur pas au ce vous sont avec
  el los las una del y en por para con se su es al como il di che della e sono per gli
  os da um uma em nao het een van niet op zijn och att det ar som og er ikke til
  nie jest na sie ze je ve bir bu icin dan yang untuk dengan ini ja ei`);
const ENGLISH = wordSet(`
  the of and to is are was were it that this for with you your be by from at or not they will can has have but which their its if then when`);

/** English seldom goes on for so many words without one of those. */
const LONG_SENTENCE = 15;

/** Tells whether the model can read these sentences. A few words without a sign of a language pass. */
export function isEnglish(statements: readonly Statement[]): boolean {
  const words = statements.flatMap(({ words }) => words).filter(({ text }) => /^\p{L}/u.test(text));
  const count = (test: (text: string) => boolean): number =>
    words.filter(({ text }) => test(text.toLowerCase())).length;
  const english = count((word) => ENGLISH.has(word));
  if (count((word) => !/^\p{sc=Latin}/u.test(word)) > words.length / 3) return false;
  if (english === 0 && statements.some((one) => one.words.length >= LONG_SENTENCE)) return false;
  // A capital marks a name, such as "Los Angeles", which says nothing of the language.
  const foreign = words.filter(
    ({ text }, at) => FOREIGN.has(at ? text : text.toLowerCase()) || /^\p{Ll}.*[ß-ž]/u.test(text),
  ).length;
  return foreign <= Math.max(english, words.length / 10);
}
