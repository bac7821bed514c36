import './reading.css';
import { useEffect, useMemo, useRef, useState, type ReactNode } from 'react';
import { isRole, NO_POINTERS, rolesIn } from '../../../core/formats/pointing/roles';
import type { ImportChoices, Remark } from '../../../core/formats/types';
import { formatList, freeName } from '../../../core/text';
import type { Preview, PreviewOutcome } from '../../../workspace/series';
import { Button } from '../../kit/Button';
import { Dialog } from '../../kit/Dialog';
import { Disclosure } from '../../kit/Disclosure';
import { TaskProgress } from '../../kit/TaskProgress';
import { ModelOffer } from '../../models/ModelOffer';
import { go, href } from '../../shell/address';
import { TakeToSuites } from '../../suites/files/TakeToSuites';
import { useQuery } from '../../data/use-query';
import { useTask } from '../../data/use-task';
import { call, useWorkspace } from '../../data/workspace';
import { CHOICE_NAMES, ChoiceField, type ChoiceName } from './ChoiceField';
import { CommandLine } from './CommandLine';
import { InputField } from './InputField';
import { OutcomeLine } from './OutcomeLine';
import { PointingPanel } from './PointingPanel';
import { FormatHeading, PreviewSummary } from './PreviewSummary';
import { RemarkNotice } from './RemarkNotice';
import { ShowButton } from './ShowButton';
import { closeImport, openImport, type ImportRequest } from './store';
import { TargetFields } from './TargetFields';

const TYPING_PAUSE_MS = 150;
const LONGEST_NAME = 40;

function remarksIn(outcome: PreviewOutcome): Pick<Remark, 'choice' | 'input' | 'pointing'>[] {
  return outcome.ok ? [...outcome.preview.guesses, ...outcome.preview.warnings] : [outcome.refusal];
}

/** The panel for pointing has its own control for the path into JSON. */
function choicesRaisedBy(outcome: PreviewOutcome): ChoiceName[] {
  return remarksIn(outcome).flatMap(({ choice, pointing }) =>
    !choice || isRole(choice) || (pointing && choice === 'jsonPath') ? [] : choice,
  );
}

const leave = (): void => closeImport('left');

function suggestName(
  { inputs }: ImportRequest,
  preview: Preview | undefined,
  taken: string[],
): string {
  const names = preview?.series.map(({ name }) => name) ?? [];
  const joined = formatList(names);
  const base =
    inputs.length > 1
      ? names.length === 1 || (joined && joined.length <= LONGEST_NAME)
        ? joined
        : `${inputs.length} files`
      : inputs[0]?.name?.replace(/\.\w+$/, '') || 'Pasted data';
  return freeName(base, taken);
}

export default function ImportDialog({ request }: { request: ImportRequest }): ReactNode {
  const { text, inputs, target = { kind: 'new', name: '' } } = request;
  const datasets = useWorkspace((state) => state.datasets);
  const restarts = useWorkspace((state) => state.restarts);
  const [choices, setChoices] = useState<ImportChoices>({});
  const hasModel = useWorkspace((state) => state.models.meaning !== undefined);
  const lacksModel = choices.method === 'meaning' && !hasModel;
  // Choices that were guessed or asked for stay in sight, so that none moves while it is edited.
  const [raised, setRaised] = useState<ChoiceName[]>([]);
  const [read, setRead] = useState<{ outcome: PreviewOutcome; from: unknown[] }>();
  // The input whose records are shown for pointing. The panel is closed while there is none.
  const [pointedAt, setPointedAt] = useState<number>();
  const pasted = useMemo(() => new Blob([text]), [text]);
  const textRef = useRef<HTMLTextAreaElement>(null);
  const reading = useTask();
  const saving = useTask();
  const { run, cancel } = reading;
  const isEmpty = inputs.length === 0 && text === '';
  // The fields of one input say nothing about the next.
  if (isEmpty && (pointedAt !== undefined || rolesIn(choices).length > 0)) {
    setChoices({ ...choices, ...NO_POINTERS });
    setPointedAt(undefined);
  }
  if (isEmpty && raised.some((name) => choices[name] === undefined))
    setRaised(raised.filter((name) => choices[name] !== undefined));

  useEffect(() => {
    if (isEmpty || lacksModel) return;
    const timer = setTimeout(
      () => {
        const sources = inputs.length > 0 ? inputs : [{ blob: new Blob([text]) }];
        void run((api, task) => api.imports.preview(sources, choices, task)).then((done) => {
          if (!done) return;
          setRead({ outcome: done.value, from: [text, inputs, choices, restarts] });
          const open = choicesRaisedBy(done.value).filter((name) => choices[name] === undefined);
          setRaised((before) => [...before, ...open]);
          const offer = remarksIn(done.value).find(({ pointing }) => pointing);
          if (offer) setPointedAt(offer.input ?? 0);
        });
      },
      inputs.length > 0 && Object.keys(choices).length === 0 ? 0 : TYPING_PAUSE_MS,
    );
    return () => {
      clearTimeout(timer);
      cancel();
    };
  }, [isEmpty, lacksModel, text, inputs, choices, restarts, run, cancel]);
  useEffect(() => () => void call((api) => api.imports.discard()).catch(() => {}), []);

  // Scoring by meaning takes long, and scores of another method must not stand in for it meanwhile.
  const isOfOtherMethod =
    choices.method === 'meaning' &&
    (read?.from[2] as ImportChoices | undefined)?.method !== 'meaning';
  const isHidden = isEmpty || lacksModel || isOfOtherMethod;
  const outcome = isHidden || read?.from[1] !== inputs ? undefined : read.outcome;
  const preview = outcome?.ok ? outcome.preview : undefined;
  const isCurrent = [text, inputs, choices, restarts].every(
    (part, index) => part === read?.from[index],
  );
  const ready = isCurrent && !saving.running ? preview : undefined;
  const suggestedName = suggestName(
    request,
    preview,
    datasets.map(({ name }) => name),
  );

  const named =
    target.kind === 'new' ? { ...target, name: target.name.trim() || suggestedName } : target;
  const planning = useQuery(preview && { id: preview.id, named }, (api, input) =>
    api.imports.plan(input.id, input.named),
  );

  const accept = async (): Promise<void> => {
    if (!ready) return;
    const done = await saving.run(async (api, task) => {
      const stored = await api.imports.accept(ready.id, named, task);
      // The import is done, so answers that cannot be read back must not make it look failed.
      const isGrid = await api.recorded.hasSeveralPrompts(stored.seriesIds).catch(() => false);
      return { ...stored, isGrid };
    });
    if (!done) return;
    const { datasetId, seriesIds, isGrid } = done.value;
    closeImport('imported');
    const dataset = { dataset: datasetId };
    if (isGrid) go(href('suites', dataset));
    else go(href('episodes', seriesIds.length === 1 ? { series: seriesIds[0] } : dataset));
  };

  const fields = (inSight: boolean): ReactNode => (
    <div className="fields import-choices">
      {CHOICE_NAMES.filter((name) => raised.includes(name) === inSight).map((name) => (
        <ChoiceField key={name} name={name} choices={choices} onChange={setChoices} />
      ))}
    </div>
  );
  const error = saving.error ?? reading.error;
  const refusal = outcome?.ok === false ? outcome.refusal : undefined;
  const problem = error === undefined ? refusal : { message: error };
  // The open panel for pointing pushes the choice that would settle a refusal out of view.
  const isChoiceHidden =
    pointedAt !== undefined && outcome?.ok === false && choicesRaisedBy(outcome).length > 0;
  const source = { inputs, textRef };
  const isChosen = Object.values(choices).some((choice) => choice !== undefined);
  const pointed = rolesIn(choices).length;

  return (
    <Dialog
      title="Import data"
      wide
      onClose={leave}
      onSubmit={() => void accept()}
      footer={
        <>
          {ready && planning.data && <OutcomeLine preview={ready} plan={planning.data} />}
          <TaskProgress task={saving.running ? saving : reading} />
          <Button onClick={saving.running ? saving.cancel : leave}>Cancel</Button>
          <Button type="submit" variant="primary" disabled={!ready}>
            Import
          </Button>
        </>
      }
    >
      <InputField request={request} textRef={textRef} />
      {problem && (
        <RemarkNotice
          tone="critical"
          remark={problem}
          source={source}
          action={
            <>
              <TakeToSuites problem={problem.message} request={request} />
              {isChoiceHidden && (
                <ShowButton shows=".import-choices">Go to the setting for this</ShowButton>
              )}
            </>
          }
        />
      )}
      {preview && <FormatHeading preview={preview} />}
      {preview?.warnings
        .filter(({ pointing }) => pointing)
        .map((warning, index) => (
          <RemarkNotice key={index} tone="warn" remark={warning} />
        ))}
      {!isEmpty && (
        <Disclosure
          summary={`Point at the fields${pointed > 0 ? ` (${pointed} chosen)` : ''}`}
          open={pointedAt !== undefined}
          onToggle={(isOpen) => setPointedAt((before) => (isOpen ? (before ?? 0) : undefined))}
        >
          {pointedAt !== undefined && (
            <PointingPanel
              blob={(inputs[pointedAt] ?? inputs[0])?.blob ?? pasted}
              choices={choices}
              onChange={setChoices}
            />
          )}
        </Disclosure>
      )}
      {preview && <PreviewSummary preview={preview} source={source} />}
      {!isEmpty && (
        <>
          {raised.length > 0 && fields(true)}
          {lacksModel && (
            <>
              <p>Comparing by meaning takes a small model, which runs in this browser.</p>
              <ModelOffer id="meaning" />
            </>
          )}
          <Disclosure summary="More ways to read it">{fields(false)}</Disclosure>
          {preview && isChosen && <CommandLine choices={choices} inputs={inputs} />}
        </>
      )}
      {preview && (
        <TargetFields
          planning={planning}
          target={target}
          suggestedName={suggestedName}
          onChange={(next) => openImport({ target: next })}
        />
      )}
    </Dialog>
  );
}
