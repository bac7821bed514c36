/** Closed classes of words without accents: fullest in English, then German, French, Spanish, Chinese and Japanese. */

export const wordSet = (list: string): Set<string> => new Set(list.trim().split(/\s+/));

export const STOP_WORDS = wordSet(`
  a an the this that these those it its they them their he him his she her i me my we us our you your
  is are was were be been being am do does did has have had having will would shall should can could
  might must of in on at to for from by with as into and or but nor so than then there here if
  what which who whom whose when where why how also just very really quite both either some any such
  about around approximately roughly exactly because since although though while whereas however
  therefore thus hence actually indeed certainly sure definitely course well okay ok please sorry
  answer called named known located currently think believe absolutely wait oops
  的 是 了 在 和 或 有 为 吗 呢 我 你 它 这 那 就 也 都 就是 什么 哪里 哪 答案
  は が の を に で と も か です ます だ ある どこ 何 答え`);

/** Some of these are content in English (die, pour, Au), so they count only under a prompt in kind. */
export const CONTINENTAL_STOP_WORDS = wordSet(`
  der die das den dem des ein eine einen einem einer ist sind waren hat haben von vom im zu zum zur
  und oder aber es er sie ich wir mit auf fur aus bei als auch wer wie wo welche lautet heisst antwort
  le la les l un une du de d est sont c ce il elle et ou mais en au aux que qu qui quel quelle dans
  sur pour par ne n s reponse el los las una del y cual respuesta`);

export const NEGATIONS = wordSet(`
  not no never neither none nothing nobody cannot without
  nicht kein keine keinen keiner nie niemals pas jamais aucun aucune nunca non nao niet не нет
  不 不是 没 没有 不能 不会 不可以 并非 ない ません`);

export const ARTICLES = wordSet('a an the der die das le la les l');
export const COPULAS = wordSet('is are was were be ist sind est sont es 是 は');
export const AUXILIARIES = wordSet(
  'is are was were has have had does do did can cannot will it not',
);

export const CONJUNCTIONS = wordSet('and or und oder et ou 和 或 或者 还是 と');
export const DISJUNCTIONS = wordSet('or oder ou 或 或者 还是');

/** Each opens a clause that grants a point without making it. */
export const CONCESSIONS = wordSet(`
  although though while whereas despite unlike contrary rather instead obwohl wahrend quoique aunque 虽然 尽管`);

/** Each opens a new clause, with or without a comma before it. */
export const CLAUSE_OPENERS = new Set([
  ...CONCESSIONS,
  ...wordSet(
    'but because since however which aber sondern weil mais parce pero porque 但 但是 而是 因为',
  ),
]);

/** A name with one of these before it is another name: York and New York. */
export const QUALIFIERS = wordSet(`new north south east west northern southern eastern western upper
  lower equatorial non anti vice`);

export const HEDGES = wordSet('about around approximately roughly nearly almost');

export const YES = wordSet(
  'yes yeah yep true correct ja oui si vrai wahr sim да 是 是的 对 对的 はい',
);
export const NO = wordSet(
  'no not never nope false incorrect nein non faux falsch nao não нет 不 不是 否 不对 いいえ',
);

export const MONTHS = [
  ...wordSet(
    'january february march april may june july august september october november december',
  ),
];
