/** Whether an answer in words gives one of the expected texts. */
import { shorten } from '../../text';
import type { ExpectedCheck } from '../correct';
import { contradictEachOther, readSentences, relateSentences } from '../sentences';
import { NO, YES } from '../sentences/lexicon';
import type { OfferedChoice } from '../sentences/question';
import { isUndecided } from '../sentences/verdict';
import { contentKeys, wordsOf } from '../sentences/words';
import { doubtIn, labelsIn, type Labels } from './labels';
import { mentionsOf } from './mentions';
import { readingsOf, SYMBOLS, type Asking, type AcceptedForm, type SoughtThing } from './targets';
import { hasDigit, termsOfText } from './terms';
import { Said } from './said';
import { Weighing, type Finding } from './weigh';

const QUOTED_LENGTH = 60;
/** An expected text with more words of its own than this is prose, which can be put in other words. */
const LONGEST_SHORT = 7;
const PROSE_COVERED = 0.8;

export const quote = (text: string): string => shorten(text, QUOTED_LENGTH);
export const miss = (why: string): ExpectedCheck => ({ right: false, why });

/** One expected text, read once for all the answers of a run. */
interface Wanted {
  text: string;
  /** The yes or no that it opens with. */
  verdict?: boolean;
  /** The label of the prompt's option that it names. */
  option?: string;
  readings: AcceptedForm[];
  isProse: boolean;
}

function optionOf(text: string, { question }: Asking): OfferedChoice | undefined {
  const { lettered, alternatives, continental } = question;
  const named = /^(?:option |choice )?\(?([a-j])(?:[).:](?: |$)|$)/i.exec(text)?.[1]?.toUpperCase();
  const keys = contentKeys(wordsOf(text, continental)).join();
  return (
    lettered.find(({ label }) => label === named) ??
    [...lettered, ...alternatives].find((offered) => keys !== '' && offered.keys.join() === keys)
  );
}

function wantedOf(text: string, asking: Asking): Wanted {
  const [opening = '', word = ''] =
    /^\W{0,3}(\p{L}{1,9})(?:[.,!:;\]"] ?| [-—] |$)/u.exec(text) ?? [];
  const verdict = YES.has(word.toLowerCase()) || (NO.has(word.toLowerCase()) ? false : undefined);
  const option = optionOf(text, asking);
  const rest = verdict === undefined ? text : text.slice(opening.length);
  const readings = readingsOf(
    option && asking.question.lettered.length > 0 ? option.keys.join(' ') : rest,
    asking,
  );
  const isProse = readings.some((reading) =>
    reading.some(
      ({ core, isLiteral }) =>
        core.filter((part) => !isLiteral || part.text.length > 3).length > LONGEST_SHORT,
    ),
  );
  return { text, verdict, option: option?.label, readings, isProse };
}

function checkOf(finding: Exclude<Finding, { outcome: 'given' }>, expected: string): ExpectedCheck {
  const instead = quote(finding.instead ?? '');
  if (finding.outcome === 'unclear')
    return { why: `Gives both ${instead} and ${expected}, and either could be its answer` };
  if (instead) return miss(`Gives ${instead}, not ${expected}`);
  return miss(
    {
      absent: `Does not give ${expected}`,
      denied: `Rules out ${expected}`,
      hedged: `Names ${expected} only as a possibility`,
      'in passing': `Mentions ${expected} only in passing`,
    }[finding.outcome],
  );
}

/** "91 is composite" may well answer "Is 91 prime?", but only its meaning could tell how. */
function mayImplyVerdict({ parsed }: Said): boolean {
  const { declines, sentences, keys, question } = parsed;
  const isOnTopic = keys.some((key) => question.asked.has(key));
  return !declines && sentences.length <= 2 && isOnTopic && !sentences.some(isUndecided);
}

/** Checks answers against texts of which any is acceptable. */
export class TextCheck {
  private readonly wanted: Wanted[];
  private readonly inWords: string;
  private readonly labels: Map<AcceptedForm, Labels | undefined>;

  constructor(
    texts: readonly string[],
    private readonly asking: Asking,
    instructions: string = '',
  ) {
    this.wanted = texts.map((text) => wantedOf(text, asking));
    this.inWords = quote(texts.join(' or '));
    const [inInstructions, inPrompt] = [labelsIn(instructions), labelsIn(asking.prompt)];
    // A prompt's other lists are its material, and its "X or Y?" is answered by comparing the two.
    const labelsOf = (target: SoughtThing): Labels | undefined =>
      inInstructions(target) ??
      [inPrompt(target)].find((labels) => labels?.isChoice && labels.others.size > 1);
    // An expected list is no single label.
    const single = this.wanted
      .flatMap(({ readings }) => readings)
      .filter((one) => one.length === 1);
    this.labels = new Map(single.map((reading) => [reading, labelsOf(reading[0]!)]));
  }

  get wantsVerdict(): boolean {
    return this.wanted.every(({ verdict }) => verdict !== undefined);
  }

  /** Whether the question has any word of a field's name. */
  isAsked(name: string): boolean {
    const words = wordsOf(name.replace(/(?<=[a-z])(?=[A-Z])|[_.]/g, ' '), false);
    return words.some(({ key }) => this.asking.question.asked.has(key));
  }

  check(answer: string): ExpectedCheck {
    const said = new Said(answer, this.asking.prompt);
    const targets = this.wanted.flatMap(({ readings, isProse }) =>
      isProse ? [] : readings.flat(),
    );
    const mentions = new Map(targets.map((one) => [one, mentionsOf(one, said.terms, this.asking)]));
    const acceptable = new Set(
      [...mentions.values()].flat().flatMap(({ start, end }) => said.terms.slice(start, end + 1)),
    );

    const checkReading = (reading: AcceptedForm): ExpectedCheck => {
      const findings = reading.map((one) =>
        new Weighing(one, said, acceptable).finding(mentions.get(one)!, reading.length > 1),
      );
      const places = findings.flatMap((finding) => (finding.outcome === 'given' ? finding.at : []));
      const lacking = findings.findIndex(({ outcome }) => outcome !== 'given');
      const finding = findings[lacking];
      if (finding && finding.outcome !== 'given')
        return places.length > 0
          ? miss(`Leaves out ${quote(reading[lacking]!.parts.map(({ text }) => text).join(' '))}`)
          : checkOf(finding, this.inWords);
      const labels = this.labels.get(reading);
      const doubt = labels && doubtIn(said, mentions.get(reading[0]!)!, labels, acceptable);
      if (doubt === 'lists')
        return labels!.isChoice
          ? miss(`Lists the choices, and does not pick ${this.inWords}`)
          : {
              why: `Repeats a list from its instructions, which may be no choice of ${this.inWords}`,
            };
      if (doubt === 'in passing')
        return { why: `Has a word like ${this.inWords}, which may not be meant as the label` };
      if (doubt) return checkOf({ outcome: 'unclear', instead: doubt.rival }, this.inWords);
      const isOutOfOrder =
        this.asking.question.wants === 'order' &&
        places.some((at, index) => at < places[index - 1]!);
      return isOutOfOrder ? miss(`Gives another order than ${this.inWords}`) : { right: true };
    };
    return bestOf(this.wanted.map((wanted) => this.checkOne(wanted, said, checkReading)));
  }

  private checkOne(
    wanted: Wanted,
    said: Said,
    checkReading: (reading: AcceptedForm) => ExpectedCheck,
  ): ExpectedCheck {
    const { text, verdict, option, readings, isProse } = wanted;
    if (said.text.trim().toLowerCase() === text.toLowerCase()) return { right: true };
    const { choice } = said.parsed;
    if (option && choice)
      return choice === option ? { right: true } : miss(`Picks ${choice}, not ${option}`);
    if (verdict !== undefined) {
      const given = said.parsed.verdict;
      const [yes, no] = /^(?:true|false)\b/i.test(text) ? ['true', 'false'] : ['yes', 'no'];
      const why = `Says neither ${yes} nor ${no}`;
      if (given === undefined) return mayImplyVerdict(said) ? { why } : miss(why);
      if (given !== verdict)
        return miss(given ? `Says ${yes}, not ${no}` : `Says ${no}, not ${yes}`);
      // Of "Yes, within 60 days" the figure must be given too. A reason may be put in any way.
      const parts = readings.flat().flatMap(({ core }) => core);
      if (isProse || !parts.some((part) => hasDigit(part) || part.isName)) return { right: true };
    }
    if (isProse) return this.checkProse(text, said);
    const found = readings.length > 0 ? bestOf(readings.map(checkReading)) : undefined;
    if (found?.right) return found;
    // The `answer` method knows refusals in any wording, and formulas in any order.
    const isFormula = /[-+^<>=]/.test(text) && SYMBOLS.test(text) && !text.includes('@');
    const isMentioned = (target: SoughtThing): boolean =>
      mentionsOf(target, said.terms, this.asking).length > 0;
    const mayBeReworded =
      /^(?:sorry|I)\b/i.test(text) || (isFormula && !readings.flat().some(isMentioned));
    if (mayBeReworded && this.relate(text, said) === 'same') return { right: true };
    return (
      found ?? (said.text.includes(text) ? { right: true } : miss(`Does not give ${this.inWords}`))
    );
  }

  private relate(text: string, said: Said): ReturnType<typeof relateSentences> {
    return relateSentences(readSentences(text, this.asking.prompt), said.parsed);
  }

  private checkProse(text: string, said: Said): ExpectedCheck {
    const { prompt, question, given } = this.asking;
    if (contradictEachOther(readSentences(text, prompt), said.parsed))
      return miss('Contradicts the expected answer');
    const relation = this.relate(text, said);
    if (relation === 'same') return { right: true };
    const stated = new Set(
      said.terms.filter((term) => said.stanceOf(term) !== 'denied').map(({ key }) => key),
    );
    const own = termsOfText(text, question).filter(
      ({ content, key }) => content && !given.has(key),
    );
    const lacking = own.filter(({ key }) => !stated.has(key));
    if (lacking.length <= own.length * (1 - PROSE_COVERED) && !lacking.some(hasDigit))
      return { right: true };
    if (relation === 'differs') return miss('Does not give the expected answer');
    return {
      why: 'The expected answer is too long to find in other words. Shorten it to the key fact',
    };
  }
}

/** One acceptable answer is enough, and one that could not be checked leaves the matter open. */
export function bestOf(checks: ExpectedCheck[]): ExpectedCheck {
  return (
    checks.find(({ right }) => right) ??
    checks.find(({ right }) => right === undefined) ??
    checks[0]!
  );
}
