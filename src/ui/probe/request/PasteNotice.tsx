import { useEffect, useMemo, useState, type ReactNode } from 'react';
import {
  fillFromPrompt,
  type RequestDraft,
  type Filling,
} from '../../../core/probes/input/pasted-request';
import { looksLikeRequest } from '../../../core/probes/request';
import { formatList } from '../../../core/text';
import { Button } from '../../kit/Button';
import { Notice } from '../../kit/Notice';
import { useStable } from '../../kit/use-stable';

/** What a paste made of the form, and the form just before and just after the text went in. */
interface Done extends Filling<RequestDraft['settings']> {
  before: RequestDraft;
  after: RequestDraft;
}

interface Props extends RequestDraft {
  /** The form as it stood before the latest paste. */
  beforePaste?: RequestDraft;
  onChange: (editing: RequestDraft) => void;
}

const MOST_LISTED = 12;

function leftInWords(left: string[], isProbe: boolean): string {
  const more = left.length > MOST_LISTED ? [`${left.length - MOST_LISTED} more`] : [];
  const advice = isProbe
    ? 'The model and any extra body fields are set on the endpoint.'
    : 'The suite’s settings apply.';
  return `Left out: ${formatList([...left.slice(0, MOST_LISTED), ...more])}. ${advice}`;
}

/** The form may choose its default method by itself, which is no edit of the user's. */
function isUnedited(filled: RequestDraft, now: RequestDraft): boolean {
  const was = new Map<string, unknown>(Object.entries(filled.settings));
  const isKept = ([name, value]: [string, unknown]): boolean =>
    name === 'method' || was.get(name) === value;
  return filled.unread === now.unread && Object.entries(now.settings).every(isKept);
}

/** Fills the form from a request that was pasted as the prompt, and says what became of it. */
export function PasteNotice({ settings, unread, beforePaste, onChange }: Props): ReactNode {
  const [done, setDone] = useState<Done>();
  const found = useMemo(
    () => (looksLikeRequest(settings.prompt) ? fillFromPrompt({ settings, unread }) : undefined),
    [settings, unread],
  );
  const fill = useStable((before?: RequestDraft): void => {
    if (!found?.ok) return;
    const after = { settings, unread };
    setDone({ ...found.value, before: before ?? after, after });
    onChange(found.value.filled);
  });
  // Only a new paste fills the form unasked, so text that the user chose to keep stays text.
  useEffect(() => {
    if (beforePaste) fill(beforePaste);
  }, [beforePaste, fill]);

  // The offer to undo ends with the next edit, which it would otherwise throw away.
  if (done && isUnedited(done.filled, { settings, unread })) {
    const { taken, left, cleared, before, after } = done;
    const method = 'method' in settings && { method: settings.method };
    const restore = (earlier: RequestDraft): void =>
      onChange({ ...earlier, settings: { ...earlier.settings, ...method } });
    return (
      <div role="status" className="small">
        <Notice>
          <div className="stack tight">
            <p>Took {formatList(taken)}.</p>
            {cleared.length > 0 && <p>Cleared {formatList(cleared)}.</p>}
            {settings.expected && <p>Kept the expected answer. Check that it fits this request.</p>}
            {left.length > 0 && <p>{leftInWords(left, 'samples' in settings)}</p>}
            {settings.tools && <p>Tools are never executed.</p>}
            <div className="row">
              {before !== after && (
                <Button compact onClick={() => restore(before)}>
                  Undo
                </Button>
              )}
              <Button compact onClick={() => restore(after)}>
                Keep as plain text
              </Button>
            </div>
          </div>
        </Notice>
      </div>
    );
  }
  if (!found) return null;
  return (
    <div role="status" className="small">
      <Notice tone={found.ok ? 'neutral' : 'warn'}>
        <p>
          This looks like a chat request, and will be sent as plain text.{' '}
          {found.ok ? (
            <button type="button" className="link-button" onClick={() => fill()}>
              Fill the form from it
            </button>
          ) : (
            found.error
          )}
        </p>
      </Notice>
    </div>
  );
}
