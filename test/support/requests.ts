export const tool = (name) => ({
  type: 'function',
  function: { name, parameters: { type: 'object', properties: { id: { type: 'string' } } } },
});

export const chat = (opening, last = 'Yes, please') => [
  { role: 'user', content: opening },
  { role: 'assistant', content: 'Shall I go ahead?' },
  { role: 'user', content: last },
];

/** A chat request body as an application would log it. */
export const BODY = {
  model: 'gpt-4o',
  stream: true,
  temperature: 0.2,
  max_tokens: 200,
  seed: 7,
  top_p: 0.9,
  messages: [{ role: 'system', content: 'You are a support agent.' }, ...chat('Refund order A1')],
  tools: [tool('lookup_order'), tool('issue_refund')],
  tool_choice: 'auto',
  response_format: { type: 'json_object' },
};
