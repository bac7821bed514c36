import { Popover } from 'radix-ui';
import type { ReactNode } from 'react';
import { sayNoun, WORDS } from '../../core/episodes/words';
import { useNoun } from '../data/episode-noun';

const GLOSSARY = {
  CI: {
    title: WORDS.ci,
    meaning: `How far the answers or scores of one episode disagree, from 0% (steady) to 100%. ${WORDS.stable} up to 15%, ${WORDS.drift} up to 45%, ${WORDS.flip} up to 70%, ${WORDS.collapse} above. CI stands for Collapse Index. It is not a confidence interval.`,
  },
  EMA: {
    title: WORDS.ema,
    meaning:
      'The disagreement smoothed over the recent episodes, so that a lasting change shows more than a spike. EMA stands for exponential moving average.',
  },
  AL: {
    title: WORDS.al,
    meaning:
      'How much caution the trend calls for, from 0 to 4. Higher is worse. AL stands for authority level: how far the model can be left to act alone, from full authority at 0 to none at 4.',
  },
  Shift: {
    title: 'Shift from the baseline',
    meaning: `How far the answers have moved from those of the pinned run, from 0% to 100%. Rules and files call this metric “drift”. The band ${WORDS.drift} is something else: answers that disagree within one run.`,
  },
  Ghost: {
    title: WORDS.ghost,
    meaning:
      'Looks stable but is wrong: the answers agree with each other, yet miss the expected answer, the baseline or what the other models say. Confirmed at three episodes in a row.',
  },
  Watching: {
    title: 'Watching',
    meaning:
      'Rules are only replayed on a series that you imported or ran by hand, and notify nobody. Once you watch or monitor it, its new episodes raise live firings and send notices. Watching a suite covers its prompts.',
  },
  Fault: {
    title: WORDS.fault,
    meaning:
      'The measurement failed. In a probe, fewer than two samples were usable: code 1 for empty answers, 2 for refusals, 3 for failed requests, 4 if too few pairs could be scored.',
  },
};

export type TermName = keyof typeof GLOSSARY;

interface Props {
  name: TermName;
  /** A button under the explanation. */
  action?: ReactNode;
  children?: ReactNode;
}

/** A word that explains itself on a click or a key press. */
export function Term({ name, action, children }: Props): ReactNode {
  const { title, meaning } = GLOSSARY[name];
  const noun = useNoun();
  return (
    <Popover.Root>
      <Popover.Trigger className="term" title="What this means">
        {children ?? title}
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content className="popover" aria-label={title} sideOffset={6} collisionPadding={8}>
          <strong>{title}</strong>
          <p className="muted">{sayNoun(meaning, noun)}</p>
          {action}
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
