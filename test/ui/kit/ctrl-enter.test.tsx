import { render, screen } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { useRef } from 'react';
import { expect, test } from 'vitest';
import { submitOnCtrlEnter, useCtrlEnterAnywhere } from '../../../src/ui/kit/ctrl-enter';
import { Dialog } from '../../../src/ui/kit/Dialog';

function Screen({ submitted, dialog }) {
  const main = useRef(null);
  useCtrlEnterAnywhere(main);
  const note = (name) => (event) => {
    event?.preventDefault();
    submitted.push(name);
  };
  return (
    <>
      <form ref={main} onSubmit={note('main')}>
        <textarea aria-label="in the main form" />
      </form>
      <form onKeyDown={submitOnCtrlEnter} onSubmit={note('other')}>
        <textarea aria-label="in another form" />
      </form>
      <textarea aria-label="in no form" />
      {dialog && (
        <Dialog title="Dialog" footer={null} onClose={() => {}} onSubmit={note('dialog')}>
          <textarea aria-label="in a dialog" />
        </Dialog>
      )}
    </>
  );
}

test.each([
  ['in the main form', 'main'],
  ['in no form', 'main'],
  ['in another form', 'other'],
  ['in a dialog', 'dialog'],
])('Ctrl or Cmd+Enter %s submits the %s form, once even if held', async (place, form) => {
  const submitted = [];
  render(<Screen submitted={submitted} dialog={form === 'dialog'} />);
  screen.getByLabelText(place).focus();
  await userEvent.keyboard('{Enter}{Control>}{Enter>3/}{/Control}{Meta>}{Enter}{/Meta}');
  expect(submitted).toEqual([form, form]);
});
