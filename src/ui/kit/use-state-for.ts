import { useState } from 'react';

/** State that returns to `initial` whenever `subject` changes. */
export function useStateFor<Value>(
  subject: unknown,
  initial: Value,
): [Value, (value: Value) => void] {
  const key = JSON.stringify(subject);
  const [kept, keep] = useState({ key, value: initial });
  return [kept.key === key ? kept.value : initial, (value) => keep({ key, value })];
}
