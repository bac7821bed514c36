import './toasts.css';
import { X } from 'lucide-react';
import { useEffect, useEffectEvent, useRef, useState, type ReactNode } from 'react';
import { briefMessage } from '../../../core/alerts/messages';
import type { Notice } from '../../../core/alerts/notice';
import { plural } from '../../../core/text';
import { IconButton } from '../../kit/Button';
import { TONE_ICONS } from '../../kit/Notice';
import { href } from '../address';

const SECONDS_SHOWN = 6;
/** The toasts close after this long even if notices keep coming or the pointer rests on them. */
const MOST_SECONDS = 15;

interface Props {
  toasts: { notice: Notice; firingId?: string }[];
  /** The number of events that have a new notice but no toast of their own. */
  more: number;
  onDone: () => void;
}

export default function Toasts({ toasts, more, onDone }: Props): ReactNode {
  const [dismissed, setDismissed] = useState<string[]>([]);
  const element = useRef<HTMLElement>(null);
  const age = useRef({ all: 0, newest: 0, newestId: '' });
  const shown = toasts.filter(({ notice }) => !dismissed.includes(notice.id));

  const tick = useEffectEvent(() => {
    if (document.hidden || element.current?.matches(':has(:focus-visible)')) return;
    const newestId = toasts.at(-1)?.notice.id ?? '';
    const { all, newest } = age.current;
    age.current = {
      all: all + 1,
      newest: newestId === age.current.newestId ? newest + 1 : 0,
      newestId,
    };
    const isRead = age.current.newest >= SECONDS_SHOWN && !element.current?.matches(':hover');
    if (isRead || all >= MOST_SECONDS) onDone();
  });
  useEffect(() => {
    const timer = setInterval(tick, 1000);
    return () => clearInterval(timer);
  }, []);
  useEffect(() => {
    const { style } = document.documentElement;
    const observer = new ResizeObserver(() =>
      style.setProperty('--toasts-height', `${element.current?.offsetHeight ?? 0}px`),
    );
    observer.observe(element.current!);
    return () => {
      observer.disconnect();
      style.removeProperty('--toasts-height');
    };
  }, []);

  return (
    <section className="toasts" aria-label="New notices" ref={element}>
      {more > 0 && (
        <a className="toast small" href={href('timeline')} onClick={onDone}>
          News of {plural(more, 'more event')} in the timeline
        </a>
      )}
      {shown.map(({ notice, firingId }) => {
        const tone = notice.reason === 'recovered' ? 'ok' : notice.severity;
        const Icon = TONE_ICONS[tone];
        const dismiss = (): void =>
          shown.length > 1 ? setDismissed([...dismissed, notice.id]) : onDone();
        return (
          <div className="toast" data-tone={tone} key={notice.id}>
            <Icon aria-hidden />
            <a href={href('timeline', { firing: firingId })} onClick={dismiss}>
              {briefMessage(notice)}
            </a>
            <IconButton compact icon={X} label="Dismiss" onClick={dismiss} />
          </div>
        );
      })}
    </section>
  );
}
