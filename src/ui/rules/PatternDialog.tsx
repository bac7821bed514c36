import type { ReactNode } from 'react';
import { fittedTo, PATTERNS } from '../../core/rules/patterns';
import type { Rule } from '../../core/rules/rule';
import { useWorkspace } from '../data/workspace';
import { Button } from '../kit/Button';
import { Dialog } from '../kit/Dialog';
import { useAddress } from '../shell/address';
import { Packs } from './Packs';
import { RuleSummary } from './RuleSummary';

const INTENTS = [...new Set(PATTERNS.map(({ intent }) => intent))];

interface Props {
  onChoose: (rule: Rule) => void;
  onClose: () => void;
}

export function PatternDialog({ onChoose, onClose }: Props): ReactNode {
  const { params } = useAddress();
  const all = useWorkspace(({ datasets }) => datasets).flatMap(({ series }) => series);
  // The series on screen comes first. If it has no metric, another's is better than none.
  const columns = [...all.filter(({ id }) => id === params.series), ...all].flatMap(
    (series) => series.columns,
  );
  const patterns = PATTERNS.map((each) => ({ ...each, rule: fittedTo(columns, each.rule) }));
  const choose = (rule: Rule): void => {
    onChoose(rule);
    onClose();
  };
  return (
    <Dialog
      wide
      title="Pattern library"
      onClose={onClose}
      footer={<Button onClick={onClose}>Close</Button>}
    >
      <p className="muted">
        A pack is saved at once. A pattern opens as a draft, replayed on your data before you save
        it.
      </p>
      <Packs />
      {INTENTS.map((intent) => (
        <section key={intent} className="stack tight">
          <h3>{intent}</h3>
          <div className="rule-patterns">
            {patterns
              .filter((pattern) => pattern.intent === intent)
              .map(({ title, rule }) => (
                <button key={title} type="button" className="card" onClick={() => choose(rule)}>
                  <RuleSummary title={title} rule={rule} />
                </button>
              ))}
          </div>
        </section>
      ))}
    </Dialog>
  );
}
