import { expect, test } from 'vitest';
import { runOf } from '../../support/runs';
import { startApi } from '../../support/workspace';

const START = 'You sort the mail of a shop that sells garden furniture online. Read it.';
const TITLE = 'You sort the mail of a shop that sells garden furniture onl…';
const LONG = 'The parasol that I ordered for my mother in the spring came with';

test.each([
  [
    'at the end',
    [`${START}\nMail: I paid twice`, `${START}\nMail: I want a refund`],
    ['…I want a refund'],
  ],
  [
    'in the middle',
    [`${START} <a chair> Reply.`, `${START} <a table> Reply.`],
    ['…<a table> Reply.'],
  ],
  ['by going on', [START, `${START} Be brief.`], ['…Read it. Be brief.']],
  ['in an emoji', [`${START} Mood: 😀`, `${START} Mood: 😁`], ['…😁']],
  [
    'twice',
    [`${START} Hello`, `${START} ${LONG} no pole`, `${START} ${LONG} a tear`],
    ['…The parasol that I ordered for my mother in the spring cam…', '…a tear'],
  ],
])('prompts of one template that differ %s are named by that', async (_, prompts, names) => {
  const { api, workspace } = await startApi();
  for (const [time, prompt] of [...prompts, ...prompts].entries())
    await api.probes.save(runOf({ time, prompt }));
  const series = workspace.store.all('series').toSorted((a, b) => a.position - b.position);
  expect(series.map(({ name }) => name.split(' · ')[0])).toEqual([TITLE, ...names]);
});
