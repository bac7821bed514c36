import { CircleHelp } from 'lucide-react';
import { memo, useState, type ReactNode } from 'react';
import { sayNoun } from '../../../core/episodes/words';
import { FUNCTIONS } from '../../../core/rules/language/catalogue';
import { BUILT_IN_NAMES } from '../../../core/rules/language/names';
import type { Scope } from '../../../core/rules/language/tree';
import { useNoun } from '../../data/episode-noun';
import { Button, IconButton } from '../../kit/Button';
import { Dialog } from '../../kit/Dialog';
import { Table } from '../../kit/Table';
import { Term } from '../../kit/Term';

function HelpDialog({ scope, onClose }: { scope: Scope; onClose: () => void }): ReactNode {
  const noun = useNoun();
  const names = new Set([...BUILT_IN_NAMES.map(({ short }) => short), ...(scope.metrics ?? [])]);
  return (
    <Dialog
      wide
      title="Writing a condition"
      onClose={onClose}
      footer={<Button onClick={onClose}>Done</Button>}
    >
      <dl className="rule-help">
        <dt>Names</dt>
        <dd>
          <code>{[...names].join(', ')}</code>
          <p className="muted">
            What they mean: <Term name="CI" />, <Term name="EMA" />, <Term name="AL" />,{' '}
            <Term name="Ghost" />, <Term name="Fault" />.
          </p>
        </dd>
        <dt>One series</dt>
        <dd>
          <code>ci(gpt-4o) - ci("llama3:8b") &gt; 20%</code>
        </dd>
        <dt>Operators</dt>
        <dd>
          <code>+ - * / &gt; &gt;= &lt; &lt;= = != AND OR XOR NOT ( )</code>
        </dd>
        <dt>Windows</dt>
        <dd>A number of {noun}s, or a time such as 90s, 5m, 2h, 1d or 1w.</dd>
        <dt>Keys</dt>
        <dd>Ctrl+Space suggests, Enter accepts, Tab moves on to a fix, Ctrl or Cmd+Enter saves.</dd>
      </dl>
      <div className="rule-functions">
        <Table label="Functions">
          <thead>
            <tr>
              <th>Function</th>
              <th>Gives</th>
              <th>Example</th>
            </tr>
          </thead>
          <tbody>
            {FUNCTIONS.map(({ name, signature, summary, example }) => (
              <tr key={name}>
                <th scope="row">
                  <code>{signature}</code>
                </th>
                <td className="wrap">{sayNoun(summary, noun)}</td>
                <td>
                  <code>{example}</code>
                </td>
              </tr>
            ))}
          </tbody>
        </Table>
      </div>
    </Dialog>
  );
}

export const LanguageHelp = memo(function LanguageHelp({ scope }: { scope: Scope }): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <div className="rule-aside">
      <IconButton icon={CircleHelp} label="Help with the language" onClick={() => setOpen(true)} />
      {open && <HelpDialog scope={scope} onClose={() => setOpen(false)} />}
    </div>
  );
});
