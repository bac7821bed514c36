import './changes.css';
import { ArrowRightLeft } from 'lucide-react';
import type { ReactNode } from 'react';
import { Notice } from '../../kit/Notice';
import { AcceptChange } from '../AcceptChange';
import { useDated } from './use-dated';

interface Props {
  seriesId: string;
  sentence: string;
  children?: ReactNode;
}

/** Says what has changed, and offers to accept it. */
export function ChangeNotice({ seriesId, sentence, children }: Props): ReactNode {
  const dated = useDated(seriesId);
  return (
    <section aria-label="Answers changed" className="change-notice">
      <Notice tone="warn" icon={ArrowRightLeft} action={<AcceptChange seriesId={seriesId} />}>
        <p>
          <strong>{dated(sentence)}</strong>
        </p>
        {children}
      </Notice>
    </section>
  );
}
