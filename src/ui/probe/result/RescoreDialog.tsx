import { useState, type ReactNode } from 'react';
import { endpointMethod, isLocal, type MethodId } from '../../../core/agreement/methods';
import { Button } from '../../kit/Button';
import { Dialog } from '../../kit/Dialog';
import { Notice } from '../../kit/Notice';
import { TaskProgress } from '../../kit/TaskProgress';
import { useTask } from '../../data/use-task';
import { useWorkspace } from '../../data/workspace';
import { connect } from '../../endpoints/connections';
import { askForLocalNetwork } from '../../endpoints/local-network';
import { useEndpoints } from '../../endpoints/secrets';
import { MethodFields, type Scoring } from '../MethodFields';
import type { ShownScoring } from './use-scoring';

function cost(method: MethodId, answers: string[]): string {
  return (
    endpointMethod(method)?.describeCost(new Set(answers).size) ??
    'Runs in this browser, and sends nothing.'
  );
}

interface Props {
  scoring: ShownScoring;
  method: MethodId;
  onClose: () => void;
}

export function RescoreDialog({ scoring, onClose, ...start }: Props): ReactNode {
  const { question, original, show } = scoring;
  const { endpoints } = useEndpoints();
  const [choice, setChoice] = useState<Scoring>({
    method: start.method,
    scorer: start.method === original.pairs.method ? original.settings.scorer : undefined,
  });
  const [problem, setProblem] = useState<string>();
  const task = useTask();
  const { method } = choice;
  const needsScorer = endpointMethod(method) !== undefined;
  const scorer = needsScorer ? choice.scorer : undefined;
  const lacksModel = useWorkspace(({ models }) => method === 'meaning' && !models.meaning);

  const score = async (): Promise<void> => {
    if (task.running || lacksModel) return;
    if (needsScorer && !scorer) return setProblem('Choose the endpoint that compares the answers.');
    const reached = scorer && connect(endpoints ?? [], scorer.endpointId, choice);
    if (reached?.ok === false) return setProblem(reached.error);
    setProblem(undefined);
    const connection = reached?.value.scorer;
    const done = await task.run(async (api, watched) => {
      if (connection) await askForLocalNetwork(connection.endpoint.baseUrl, watched.signal);
      const pairs = await api.answers.score({ ...question, method }, connection, watched);
      watched.signal.throwIfAborted();
      // With no score to show, the dialog stays open, so that the choice can be mended.
      if (pairs.normalized.every((pair) => pair === null))
        throw new Error(pairs.problem ?? 'No pair could be scored.');
      if (method === 'meaning' && pairs.problem) throw new Error(pairs.problem);
      return pairs;
    });
    if (!done) return;
    show(
      isLocal(method) && method === original.pairs.method
        ? undefined
        : { pairs: done.value, model: scorer?.model },
    );
    onClose();
  };

  return (
    <Dialog
      title="Score these answers again"
      onClose={onClose}
      onSubmit={() => void score()}
      footer={
        <>
          <TaskProgress task={task} />
          <Button onClick={task.running ? task.cancel : onClose}>Cancel</Button>
          <Button type="submit" variant="primary" disabled={task.running || lacksModel}>
            Score
          </Button>
        </>
      }
    >
      <p className="muted">No new answers are asked for, and nothing that is stored changes.</p>
      <fieldset className="stack" disabled={task.running}>
        <MethodFields
          scoring={choice}
          error={problem}
          onChange={(next) => {
            setChoice(next);
            setProblem(undefined);
          }}
        />
      </fieldset>
      {needsScorer && endpoints?.length === 0 ? (
        <Notice tone="warn">
          This method needs a model. Close this, and choose Add an endpoint.
        </Notice>
      ) : (
        <Notice>{cost(method, question.answers)}</Notice>
      )}
      {task.error && <Notice tone="critical">{task.error}</Notice>}
    </Dialog>
  );
}
