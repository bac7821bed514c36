import { render, screen } from '@testing-library/react';
import { expect, test } from 'vitest';
import { geometryOf } from '../../../src/ui/charts/geometry';
import { StateKey, StateLane } from '../../../src/ui/charts/StateLane';

test.each([
  [undefined, 'still replaying'],
  [[], 'none'],
  [[{ kind: 'firing', from: 2, to: 4 }], 'Firing'],
])('a lane of %j says “%s”', (segments, words) => {
  const geometry = geometryOf(600, 'episode', { from: 1, to: 10 });
  render(<StateLane label="Draft" {...{ segments, geometry }} />);
  expect(screen.getByRole('img')).toHaveAccessibleName(`Draft in view: ${words}`);
});

test('Pending is an outlined box, which no line of a chart resembles', () => {
  const { container } = render(<StateKey kind="pending" />);
  expect(container.querySelector('path')).toHaveAttribute('stroke');
  expect(container.querySelector('path').getAttribute('d')).toMatch(/v5.*z$/);
});
