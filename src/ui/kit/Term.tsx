import { Popover } from 'radix-ui';
import type { ReactNode } from 'react';

const GLOSSARY = {
  CI: {
    title: 'Collapse Index',
    meaning:
      'How far the answers or scores of one episode disagree, from 0% (steady) to 100%. Stable up to 15%, Drift up to 45%, Flip up to 70%, Collapse above. It is not a confidence interval.',
  },
  EMA: {
    title: 'Moving average of CI',
    meaning:
      'CI smoothed over the recent episodes, so that a lasting change shows more than a spike.',
  },
  AL: {
    title: 'Authority level',
    meaning:
      'How far the model can be left to act alone, read from the EMA: 0 Full, 1 High, 2 Moderate, 3 Minimal, 4 None. Higher is worse.',
  },
  Shift: {
    title: 'Shift from the baseline',
    meaning:
      'How far the answers have moved from those of the pinned run, from 0% to 100%. Rules and files call this metric “drift”. The band named Drift is something else: answers that disagree within one run.',
  },
  Ghost: {
    title: 'Ghost',
    meaning:
      'Looks stable but is wrong: the answers agree with each other, yet miss the expected answer, the baseline or the rest of the fleet. Confirmed at three episodes in a row.',
  },
  Watching: {
    title: 'Watching',
    meaning:
      'Rules are only replayed on a series that you imported or ran by hand, and notify nobody. Once you watch or monitor it, its new episodes raise live firings and send notices. Watching a suite covers its prompts.',
  },
  Fault: {
    title: 'Fault',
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
  return (
    <Popover.Root>
      <Popover.Trigger className="term" title={title}>
        {children ?? name}
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content className="popover" aria-label={title} sideOffset={6} collisionPadding={8}>
          <strong>{title}</strong>
          <p className="muted">{meaning}</p>
          {action}
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
