import { act, fireEvent, render, screen } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { useState } from 'react';
import { expect, test, vi } from 'vitest';
import { NumberField } from '../../../src/ui/kit/NumberField';

function Saved({ initial, optional, ...limits }) {
  const [value, setValue] = useState(initial);
  const onClear = optional ? () => setValue(undefined) : undefined;
  return (
    <>
      <NumberField label="Limit" {...{ value, onClear }} onChange={setValue} {...limits} />
      <output>{String(value)}</output>
    </>
  );
}

const ALL = '{Control>}a{/Control}';

test.each([
  ['150', { max: 100 }, '45', false],
  ['1500', { max: 100 }, '45', false],
  ['150{Backspace}', { max: 100 }, '15', true],
  ['{End}{Backspace}{Backspace}', {}, '45', false],
  ['60{Enter}0', { max: 100 }, '60', false],
  [`60${ALL}150`, { max: 100 }, '60', false],
  ['12x', {}, '45', false],
  ['2.5', { whole: true }, '45', false],
  ['2,5', { whole: true }, '45', false],
  ['2,5', {}, '2.5', true],
  ['0,125', {}, '0.125', true],
  ['0.125', {}, '0.125', true],
  ['1.500', {}, '1.5', true],
  ['1.000', { max: 2 }, '1', true],
  ['1,0', { max: 2 }, '1', true],
  ['1,500', { max: 2 }, '45', false],
  ['50,00', { max: 100, unit: '%' }, '50', true],
  ['29.000', {}, '45', false],
  ['1,234.6', {}, '1234.6', true],
  ['1,000,000', { whole: true }, '1000000', true],
  ['-0.5', {}, '-0.5', true],
  ['150', { max: 100, optional: true, initial: undefined }, 'undefined', false],
  ['{Backspace}', { optional: true }, 'undefined', true],
])('typing %s with %j saves %s', async (keys, props, saved, isValid) => {
  const user = userEvent.setup();
  render(<Saved initial={45} {...props} />);
  await user.click(screen.getByLabelText('Limit'));
  await user.keyboard(ALL + keys);
  await user.tab();
  expect(screen.getByRole('status').textContent).toBe(saved);
  expect(screen.getByLabelText('Limit').validity.valid).toBe(isValid);
});

test('a number that can be read in two ways is refused with both', async () => {
  render(<Saved initial={45} />);
  fireEvent.change(screen.getByLabelText('Limit'), { target: { value: '29.000' } });
  expect(await screen.findByText(/Enter 29 or 29000\./)).toBeVisible();
});

test('a field that stores at once gives nothing on the way to a number', ({ onTestFinished }) => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const saved = [];
  const onChange = (value) => saved.push(value);
  render(<NumberField waitsForPause label="Limit" max={100} value={45} onChange={onChange} />);
  const field = screen.getByLabelText('Limit');
  const type = (...texts) =>
    texts.forEach((value) => fireEvent.change(field, { target: { value } }));
  const pause = () => act(() => vi.runAllTimers());

  type('1', '15', '150');
  pause();
  expect(saved).toEqual([]);
  type('6', '60');
  pause();
  expect(saved).toEqual([60]);
  type('600');
  expect(saved).toEqual([60, 45]);
  type('7', '70');
  fireEvent.blur(field);
  expect(saved).toEqual([60, 45, 70]);
});
