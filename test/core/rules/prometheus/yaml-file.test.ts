import { expect, it } from 'vitest';
import { parse } from 'yaml';
import { yamlFile } from '../../../../src/core/rules/prometheus/yaml-file';

it('writes no character that drives a terminal or reorders text, and keeps the value', () => {
  const name = 'a\u001b\u009b\u202ez';
  const text = yamlFile([name], { name, reordered: 'a\u202ez' });
  expect(text.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\p{Bidi_Control}]/u);
  expect(parse(text)).toEqual({ name, reordered: 'a\u202ez' });
});
