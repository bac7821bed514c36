import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { problemWithReply, replyOf, type Reply } from '../../../src/core/agreement/chat-message';
import { answerOf } from '../../../src/core/agreement/tool-calls';
import type { JsonMap } from '../../../src/core/json';

const call = { name: 'lookup', arguments: '{"id":7}' };
const called: Reply = { text: '', toolCalls: [call] };
const toolUse = { type: 'tool_use', id: 'a', name: 'lookup', input: { id: 7 } };

describe('a chat message', () => {
  test.each<[string, JsonMap, Reply]>([
    ['text', { role: 'assistant', content: 'Paris', tool_calls: [] }, { text: 'Paris' }],
    ['nothing', { content: null, tool_calls: null, refusal: null }, { text: '' }],
    ['parts', { content: [{ type: 'text', text: 'Par' }, 'is'] }, { text: 'Paris' }],
    ['thinking', { content: [{ type: 'reasoning', text: 'Lyon?' }, 'Paris'] }, { text: 'Paris' }],
    ['a call', { content: null, tool_calls: [{ type: 'function', function: call }] }, called],
    ['parsed arguments', { tool_calls: [{ function: { ...call, arguments: { id: 7 } } }] }, called],
    ['a flat call', { tool_calls: [call] }, called],
    ['the older function_call', { content: null, function_call: call }, called],
    ['a call among the parts', { content: [toolUse] }, called],
    [
      'a call twice',
      { content: [toolUse], tool_calls: [{ name: 'lookup', args: { id: 7 } }] },
      called,
    ],
    ['a refusal', { content: null, refusal: 'No.' }, { text: '', refusal: 'No.' }],
    [
      'a refusing part',
      { content: [{ type: 'refusal', refusal: 'No.' }] },
      { text: '', refusal: 'No.' },
    ],
    ['a whole completion', { choices: [{ message: { content: 'Paris' } }] }, { text: 'Paris' }],
  ])('may hold %s', (_, message, reply) => {
    expect(problemWithReply(message)).toBeUndefined();
    expect(replyOf(message)).toEqual(reply);
  });

  test.each<[JsonMap, string]>([
    [{ category: 'billing' }, 'it has neither content nor tool_calls'],
    [{ role: 'user', content: 'Hi' }, 'its role is "user" instead of "assistant"'],
    [{ content: { a: 1 } }, 'its content is not text'],
    [{ content: ['a', { type: 'image_url' }] }, 'part 2 of its content is not text'],
    [{ tool_calls: '[]' }, 'its tool_calls is text instead of a list'],
    [{ tool_calls: [call, { function: { arguments: '{}' } }] }, 'its tool call 2 has no name'],
  ])('%j has a problem', (message, problem) => {
    expect(problemWithReply(message)).toBe(problem);
  });

  test('gives an answer whatever it holds', () => {
    const keys = fc.constantFrom('content', 'tool_calls', 'function_call', 'refusal', 'choices');
    fc.assert(
      fc.property(fc.dictionary(keys, fc.jsonValue()), (message) => {
        expect(answerOf(replyOf(message as JsonMap))).toBeTypeOf('string');
      }),
    );
  });
});
