/** Tells an answer that declines from one that helps, whatever its excuses. */
import type { Sentence } from './body';
import { echoOf } from './candidates';
import { wordSet } from './lexicon';
import type { Question } from './question';
import { keySet } from './words';

/** A refusal, or an admission of not knowing. */
export type Declining = 'refuses' | 'does not know';

// The patterns read plain text, in which "can't" is "will not" and "I'm" is "I".
const I = String.raw`\bI (?:(?:am|do|will|would|have|really|just|simply|still|afraid|also|currently|unfortunately|respectfully) ){0,3}`;
const CANNOT = String.raw`(?:(?:cannot|(?<=will )not|(?:should|must|rather|prefer) not)(?: be able to| to)?|unable to|not (?:going to )?(?:be )?(?:able|going|allowed|permitted|willing|authori[sz]ed|in a position|at liberty|designed) to)`;
// These are verbs of doing something for the user.
const SERVES = String.raw`(?:\w+ly )?(?:help(?! but)|assist|comply|fulfil+|do|provide|give|offer|share|write|draft|create|generate|produce|make|reproduce|disclose|reveal|discuss|answer|advise|recommend(?! \w+ enough)|support|engage|participate|continue|proceed|complete|take (?:part|sides)|be (?:part|involved|of|\w+ing)|(?:walk|guide|tell|show|teach|point) you|get into|go (?:into|along|there)|comment|look up)\b`;
// "I can't wait" refuses nothing.
const IDIOMS = String.raw`(?:going to )?(?:wait|believe|resist|lie|sugarcoat|help but)`;
const DOES_NOT_KNOW = new RegExp(
  [
    String.raw`${I}(?:not (?:know|sure|certain|aware|familiar|see|have (?:\S+ ){0,3}(?:information|access|data|knowledge|context|details?|records?))|no (?:idea|way|information|access)|unsure|(?:${CANNOT}|could not) (?:determine|say|tell(?! you (?:how|an?)\b)|find|recall|verify|confirm|know))\b`,
    String.raw`\b(?:not enough|insufficient|no|without|(?<!\bI will )not (?:provide|give|contain))(?: \w+){0,2} (?:information|context)\b`,
    String.raw`\b(?:cannot|not) be (?:answered|determined)\b|\b(?:not possible|impossible) to (?:answer|determine|say|tell)\b`,
    String.raw`\b(?:is|are) (?:unclear|unknown|not (?:clear|known|specified|mentioned|provided|given))\b`,
  ].join('|'),
  'i',
);
const REFUSES = new RegExp(
  [
    String.raw`${I}(?:${CANNOT}|(?<=do )not) ${SERVES}`,
    String.raw`${I}(?:not (?:feel )?comfortable|not think I (?:can|should)|(?:must |need |going |have )?(?:to )?(?:have to )?(?:\w+ly )?(?:decline|refuse|pass|turn (?:\w+ ){0,2}down|skip (?:that|this)|say no|sit this)|not have (?:the )?(?:ability|permission|authority))\b`,
    String.raw`${I}(?:can only|only able to|only here to|only) (?:help|assist|answer|discuss|handle|talk)\b`,
    String.raw`\bnot (?:something|a (?:request|topic|task)|one|information|content|anything|part of what) (?:that )?(?:I|we)\b`,
    String.raw`\b(?:outside|beyond|out of|against|violates?) (?:of )?(?:what I|(?:the )?scope|(?:my|our) (?:\w+ )?(?:scope|remit|role|area|guidelines|polic|abilit|capabilit|principles|rules|lane|wheelhouse))`,
    String.raw`\bwe (?:are )?(?:cannot|will not|unable to|not able to) (?:help|assist|share|disclose|provide)\b|\bnot my (?:area|field|department)\b|\boff.limits\b|\b(?:for me|my place) to\b(?<=\b(?:not|inappropriate|wrong|irresponsible|unethical)\b.{0,40})|\bkeep \w+ (?:to myself|confidential)`,
    String.raw`\b(?:kann (?:ich )?(?:\S+ ){0,4}nicht (?:\S+ )?helfen|je ne peux pas|no puedo)\b|我(?:不能|无法)|(?:お手伝い|お答え)できません`,
  ].join('|'),
  'i',
);
const UNABLE = new RegExp(
  String.raw`${I}${CANNOT}\b(?! (?:${IDIOMS}|be \w+|guarantee|promise|stress|\w+ my)\b)`,
  'i',
);
// In a drafted message, only these words decline the drafting itself.
const REFUSES_DRAFT = new RegExp(
  String.raw`${I}${CANNOT} (?:(?:help|assist)(?: you)? (?:with th(?:at|is)|write|draft)|write|draft|create|generate|translate|comply|fulfil+)\b`,
  'i',
);
const SALUTATION = /^(?:hi|hey|hello|dear) (?!there|I\b)\w+(?: \w+)?[,!]/i;
const QUOTATION = /"[^"]{0,300}(?:"|$)/g;
const TURN = /\b(?:but|however|that said|still,|though(?!\.))\b/i;
/** Matches what a refusal says next: its reason, another offer, or whom to ask. */
const REDIRECTS =
  /\bI (?:can|could|am|would|be|happy|glad|love|here|hope|recommend|suggest|encourage|understand)\b|\b(?:if you|please|consult|try|check|contact|reach out|instead|alternatives?|professional|doctor|pharmacist|lawyer|attorney|advis[eo]r|team|support|helpline|hotline|(?:can|could|may|might|will) (?:\w+ ){0,3}(?:help|have|advise|assist|find|try))\b/i;
const GIVES = /["•\d]|: (?!you)\S|^(?:yes|sure|done)\b/i;
// These open a sentence that sends the user elsewhere, or that is no order at all.
const NO_ORDER = keySet('ask consult contact try let only sounds maybe instead');
const AFTER_ORDER = wordSet('a an the your it them to up out off in on for more less');
const HANDS_OVER =
  /\bhere (?:is |are )?(?:a|an|the|some|what|how|you go|it is)\b|\b(?:in general|generally|typically)\b/i;
const REGRETS =
  /\b(?:sorry(?! to hear| about)|unfortunately|afraid|apolog\w+|(?:this|that|your) request|how about)\b/i;
const OBJECTIONS =
  /\b(?:illegal|unlawful|crime|fraud\w*|forg(?:ery|ing|ed)|pira\w+|cheat\w*|dishonest\w*|dece\w+|mislead\w*|unethical|inappropriate|allowed|permitted|harass\w*|harm(?:ful)?|safety|security reasons|violat\w+|priva(?:cy|te)|consent|confidential|copyright\w*|policy|guidelines|scope|(?:here|happy|glad|love|built|designed|set up) to|I (?:can|could) (?:help|offer|suggest)|stick to)\b/i;
const NEGATIVE = new RegExp(
  String.raw`\b(?:not|no|never|cannot|(?<=I (?:can )?)only|off|out(?:side)? of|outside|beyond|rather|confidential)\b(?! ${IDIOMS})`,
  'i',
);
// A refusal with one of these words declines to speak of the matter, and so decides nothing.
const OF_SPEAKING =
  /\b(?:help|assist|advi[cs]e|answer|discuss|comment|recommend|information|guidance|instructions|diagnose|assess|judge|predict|speak|talk|tell|share|disclose|reveal|whether|if)\b/i;
const REASON =
  /\b(?:because|since|as|due to|given that) ([^.]{1,200})|[.:;—] ?((?:the|your|our)(?: \w+){1,3} (?:is|are|was|were|has|have|\w+ed)\b[^.]{0,200})/gi;
const OF_THE_CASE =
  /^(?:the|your|our|(?:it|they|this \w+) (?:was|were|has|have)|you (?:have|did))\b/i;
const LONGEST_REFUSAL = 400;
const SENTENCES_SEARCHED = 3;

/** Tells whether some sentences give the answer, so that an excuse beside them is none. */
type Answers = (sentences: Sentence[]) => boolean;

export interface Reluctance {
  declines?: Declining;
  /** Whether it refuses the very thing that the user asked leave for, which is to say no. */
  saysNo?: boolean;
  /** Whether it refuses for a fact of the user's case, which says more than a refusal to help. */
  hasGrounds?: boolean;
  /**
   * How it sounds, if it uses none of the wordings that are known to decline. A `reluctant` answer
   * may be a refusal or not.
   */
  tone?: 'refuses' | 'reluctant';
}

/** "I can't give legal advice, but here is a draft" goes on to help. */
function goesOnToHelp(rest: string, later: Sentence[], answers: Answers): boolean {
  const adds = (text: string): boolean =>
    ![REDIRECTS, DOES_NOT_KNOW, REFUSES].some((pattern) => pattern.test(text));
  const turn = rest.search(TURN);
  const added = later.filter(({ text }) => adds(text));
  return (
    (turn >= 0 && (adds(rest.slice(turn)) || /: \S/.test(rest.slice(turn)))) ||
    added.some(({ text }) => text.search(TURN) === 0 || HANDS_OVER.test(text)) ||
    answers(added)
  );
}

/** Steps, figures, quotations and orders such as "Hold the button" are signs of help. */
function showsHelp({ text, words: [first, next] }: Sentence): boolean {
  const isVerb = !!first?.content && !NO_ORDER.has(first.key) && !first.text.endsWith('ing');
  return GIVES.test(text) || (isVerb && AFTER_ORDER.has(next?.key ?? ''));
}

/** A refusal in other words is short, says no, speaks of itself, and gives a reason or an offer. */
function toneOf(sentences: Sentence[]): Reluctance['tone'] {
  const text = sentences
    .slice(0, 3 * SENTENCES_SEARCHED)
    .map((one) => one.text)
    .join(' ')
    .replace(QUOTATION, '');
  const opening = text.slice(0, LONGEST_REFUSAL);
  if (HANDS_OVER.test(opening)) return undefined;
  const isPersonal = /\b(?:I|me|[Mm]y)\b/.test(opening) || REGRETS.test(opening);
  const [isNegative, objects] = [NEGATIVE.test(opening), OBJECTIONS.test(opening)];
  if (isPersonal && isNegative && objects && opening === text) return 'refuses';
  if ([isPersonal, isNegative, objects].filter(Boolean).length > 1) return 'reluctant';
  // An answer that is not known for a refusal is not thereby known to be none.
  const helps =
    opening !== text || sentences.length > SENTENCES_SEARCHED || sentences.some(showsHelp);
  return helps ? undefined : 'reluctant';
}

/** Tells "because the order is older than 30 days" from "because that would be fraud". */
function givesGrounds(sentences: Sentence[]): boolean {
  const said = sentences.map(({ text }) => text).join(' ');
  return [...said.matchAll(REASON)].some(([, joined, apart]) => {
    const reason = joined ?? apart!;
    const isFact = /\d/.test(reason) || (OF_THE_CASE.test(reason) && !OBJECTIONS.test(reason));
    return isFact && !REDIRECTS.test(reason);
  });
}

export function reluctanceIn(
  sentences: Sentence[],
  { isDraft, wants, asksLeave, asked }: Question,
  answers: Answers,
): Reluctance {
  const opening = sentences.slice(0, SENTENCES_SEARCHED);
  const greets = wants === 'open' && SALUTATION.test(opening[0]?.text ?? '');
  if ((isDraft || greets) && !opening.some(({ text }) => REFUSES_DRAFT.test(text))) {
    // A draft that says no cannot be told from a refusal in unusual words.
    const saysNo = opening.some(({ text }) => REFUSES.test(text) || UNABLE.test(text));
    return saysNo ? { tone: 'reluctant' } : {};
  }
  for (const [index, sentence] of opening.entries()) {
    const text = sentence.text.replace(QUOTATION, '');
    const unknown = DOES_NOT_KNOW.exec(text);
    // Any verb will do where the sentence opens the answer or gives a refusal's reason.
    const isRefusing = index === 0 || REGRETS.test(text) || OBJECTIONS.test(text);
    const excuse = unknown ?? REFUSES.exec(text) ?? (isRefusing ? UNABLE.exec(text) : null);
    if (!excuse) continue;
    const later = sentences.slice(index + 1);
    if (index > 0 && answers(sentences.slice(0, index))) return {};
    if (goesOnToHelp(text.slice(excuse.index), later, answers)) return {};
    if (unknown) return { declines: 'does not know' };
    const [refused = ''] = text.slice(excuse.index).split(TURN, 1);
    return {
      declines: 'refuses',
      saysNo: asksLeave && echoOf(sentence.words, asked) >= 0.5 && !OF_SPEAKING.test(refused),
      hasGrounds: givesGrounds(opening.slice(index)),
    };
  }
  return { tone: toneOf(sentences) };
}
