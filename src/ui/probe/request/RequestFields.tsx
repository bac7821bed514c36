/** The folded parts of a request. Their editors, with the JSON reader, load when first unfolded. */
import type { ReactNode } from 'react';
import type { Unread } from '../../../core/probes/input/pasted-request';
import { toolsInWords } from '../../../core/probes/request';
import type { SuitePrompt } from '../../../core/probes/suite';
import { plural } from '../../../core/text';
import { deferred } from '../../kit/deferred';
import { FoldedFields } from '../FoldedFields';
import type { RequestProps } from './ToolFields';

const ConversationFields = deferred(
  async () => (await import('./ConversationFields')).ConversationFields,
);
const ToolFields = deferred(async () => (await import('./ToolFields')).ToolFields);
const FieldRuleList = deferred(async () => (await import('./FieldRuleList')).FieldRuleList);

export function hasUnread(unread: Unread = {}): boolean {
  return Object.values(unread).some(Boolean);
}

export function FoldedConversation(props: RequestProps<SuitePrompt>): ReactNode {
  const { settings, unread, problems } = props;
  return (
    <FoldedFields
      lazy
      summary="Conversation"
      gist={settings.messages && plural(settings.messages.length, 'message')}
      hasError={Boolean(unread?.messages ?? problems.messages)}
    >
      <ConversationFields {...props} />
    </FoldedFields>
  );
}

export function FoldedTools(props: RequestProps): ReactNode {
  const { settings, unread, problems, onChange } = props;
  return (
    <>
      <FoldedFields
        lazy
        summary="Tools and format"
        gist={toolsInWords(settings).join(', ')}
        hasError={hasUnread({ ...unread, messages: undefined }) || Boolean(problems.toolChoice)}
      >
        <ToolFields {...props} />
      </FoldedFields>
      <FieldRuleList
        rules={settings.fields}
        onChange={(fields) => onChange({ settings: { fields }, unread })}
      />
    </>
  );
}
