import './request.css';
import { Plus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { isJsonMap, type Json } from '../../../core/json';
import {
  attachmentsOf,
  conversationOf,
  functionName,
  promptIndex,
  textOf,
  withText,
  type ChatMessage,
} from '../../../core/probes/request';
import { ROLES } from '../../../core/probes/input/request-parts';
import type { SuitePrompt } from '../../../core/probes/suite';
import { shorten } from '../../../core/text';
import { Button, RemoveButton } from '../../kit/Button';
import { TextBox } from '../../kit/TextBox';
import { useRemovals } from '../../kit/Undo';
import { JsonField } from './JsonField';
import type { RequestProps } from './ToolFields';

const LONGEST_NOTE = 200;

/** Describes what a message holds besides its text, which only its JSON can change. */
function notesOn(message: ChatMessage): string[] {
  const callInWords = (call: Json): string => {
    const given = isJsonMap(call) && isJsonMap(call.function) ? call.function.arguments : '';
    return `Calls ${functionName(call)} ${typeof given === 'string' ? given : JSON.stringify(given ?? {})}`;
  };
  return [
    ...[message.tool_calls ?? []].flat().map(callInWords),
    ...attachmentsOf(message).map((part) => `Also holds ${JSON.stringify(part)}`),
  ];
}

interface MessageProps {
  message: ChatMessage;
  number: number;
  isPrompt: boolean;
  isNew: boolean;
  /** Given nothing, this removes the message. */
  onChange: (message?: ChatMessage) => void;
}

function Message({ message, number, isPrompt, isNew, onChange }: MessageProps): ReactNode {
  return (
    <li>
      <div className="row small">
        <select
          className="input"
          aria-label={`Role of message ${number}`}
          value={message.role}
          onChange={({ target }) => onChange({ ...message, role: target.value })}
        >
          {ROLES.map((role) => (
            <option key={role}>{role}</option>
          ))}
        </select>
        <span className="muted">{isPrompt ? `${number}, the prompt` : number}</span>
        <RemoveButton label={`Remove message ${number}`} onClick={() => onChange()} />
      </div>
      <TextBox
        className="input"
        rows={1}
        dir="auto"
        autoFocus={isNew}
        aria-label={`Message ${number}`}
        value={textOf(message)}
        onChange={(text) => onChange(withText(message, text))}
      />
      {notesOn(message).map((note, index) => (
        <p key={index} className="muted small verbatim">
          {shorten(note, LONGEST_NOTE)}
        </p>
      ))}
    </li>
  );
}

export function ConversationFields(props: RequestProps<SuitePrompt>): ReactNode {
  const { settings, unread, problems, onChange } = props;
  const [wantsJson, setWantsJson] = useState(false);
  const [added, setAdded] = useState<ChatMessage>();
  if (unread?.messages && !wantsJson) setWantsJson(true);
  const alone: ChatMessage[] = [{ role: 'user', content: settings.prompt }];
  const messages = settings.messages ?? alone;
  const lastRole = messages.at(-1)!.role;
  const asked = promptIndex(messages);
  const set = (next: ChatMessage[], left = unread): void =>
    onChange({ settings: conversationOf(next), unread: left });
  const { remove, undoNotice } = useRemovals(messages, (next) =>
    set(next, { ...unread, messages: undefined }),
  );
  const add = (): void => {
    const message = { role: lastRole === 'assistant' ? 'user' : 'assistant', content: '' };
    setAdded(message);
    set([...messages, message]);
  };
  const hint =
    lastRole === 'assistant' &&
    'This ends with the assistant, so the model may only go on from there. Add a user message, or remove the last.';
  return (
    <div className="stack tight">
      {wantsJson ? (
        <JsonField
          name="messages"
          label="Messages"
          value={messages}
          unread={unread}
          error={problems.messages}
          hint={hint || undefined}
          onChange={(next, left) => set(next ?? alone, left)}
        />
      ) : (
        <>
          {settings.messages ? (
            <ol className="plain-list conversation" aria-label="Conversation">
              {messages.map((message, index) => (
                <Message
                  key={index}
                  message={message}
                  number={index + 1}
                  isPrompt={index === asked}
                  isNew={message === added}
                  onChange={(next) =>
                    next
                      ? set(messages.with(index, next))
                      : remove(`message ${index + 1}`, messages.toSpliced(index, 1))
                  }
                />
              ))}
            </ol>
          ) : (
            <p className="muted small">
              Paste a message list or a whole request body as the prompt, or add the turns that
              follow it.
            </p>
          )}
          {problems.messages && <p className="field-error">{problems.messages}</p>}
          {hint && !problems.messages && <p className="muted small">{hint}</p>}
        </>
      )}
      {undoNotice}
      <div className="row">
        {!wantsJson && (
          <Button compact icon={Plus} onClick={add}>
            Add a message
          </Button>
        )}
        <Button
          compact
          variant="quiet"
          disabled={Boolean(unread?.messages)}
          onClick={() => setWantsJson(!wantsJson)}
        >
          {wantsJson ? 'Edit as a list' : 'Edit as JSON'}
        </Button>
        {settings.messages && (
          <Button compact variant="quiet" onClick={() => remove('the other messages', alone)}>
            Keep only the prompt
          </Button>
        )}
      </div>
    </div>
  );
}
