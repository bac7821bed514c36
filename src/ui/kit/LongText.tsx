import './long-text.css';
import { useState, type ReactNode } from 'react';
import { sliceWhole } from '../../core/text';
import { CopyButton } from './CopyButton';
import { Pager } from './Pager';

// Laying out megabytes of text freezes the page for seconds and takes gigabytes.
const PAGE_LENGTH = 10_000;

function scrollToFirstMark(box: HTMLElement | null): void {
  const mark = box?.querySelector<HTMLElement>('p > *');
  if (box && mark) box.scrollTop = mark.offsetTop - box.clientHeight / 2;
}

interface Props {
  text: string;
  /** What the text is, such as "Answer 2". It names the box of a text that has pages. */
  label: string;
  /** The index of a character on the page to show first. */
  startAt?: number;
  /** Draws the characters between two indexes, where they need more than plain text. */
  draw?: (from: number, to: number) => ReactNode;
}

/** Text of any length, shown verbatim. Only one page is drawn, and all of it can be copied. */
export function LongText({
  text,
  label,
  startAt = 0,
  draw = (from, to) => sliceWhole(text, from, to),
}: Props): ReactNode {
  const [chosen, choose] = useState<number>();
  const place = Math.min(chosen ?? startAt, Math.max(0, text.length - 1));
  const offset = place - (place % PAGE_LENGTH);
  const page = (
    <p className="verbatim" dir="auto">
      {draw(offset, offset + PAGE_LENGTH)}
    </p>
  );
  if (text.length <= PAGE_LENGTH) return page;
  return (
    <div className="long-text">
      {/* The key gives each page a new box, which starts at its top or at its first mark. */}
      <div
        key={offset}
        ref={scrollToFirstMark}
        className="long-text-page"
        role="group"
        aria-label={label}
        tabIndex={0}
      >
        {page}
      </div>
      <Pager
        offset={offset}
        size={PAGE_LENGTH}
        total={text.length}
        unit="characters"
        onChange={choose}
      >
        <CopyButton compact variant="quiet" text={() => text}>
          Copy all
        </CopyButton>
      </Pager>
    </div>
  );
}
