import {
  acceptCompletion,
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
} from '@codemirror/autocomplete';
import { history, historyKeymap, standardKeymap } from '@codemirror/commands';
import { setDiagnostics, type Diagnostic } from '@codemirror/lint';
import { Annotation, Compartment, type ChangeSpec } from '@codemirror/state';
import { EditorView, keymap, placeholder as showWhenEmpty } from '@codemirror/view';
import { useEffectEvent, useLayoutEffect, useRef, type ReactNode } from 'react';
import { sayNoun } from '../../../core/episodes/words';
import { completionsAt } from '../../../core/rules/language/complete';
import type { Problem, Scope } from '../../../core/rules/language/tree';
import { useNoun } from '../../data/episode-noun';
import { codeLook } from './code-look';

interface Props {
  label: string;
  describedBy: string;
  placeholder: string;
  text: string;
  problems: Problem[];
  scope: Scope;
  onChange: (text: string) => void;
}

const fromOutside = Annotation.define<boolean>();
const validity = new Compartment();

/** Returns a change that replaces only the part that differs, so that the cursor stays put. */
function changeBetween(before: string, after: string): ChangeSpec {
  const shorter = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < shorter && before[start] === after[start]) start++;
  while (end < shorter - start && before.at(-1 - end) === after.at(-1 - end)) end++;
  return { from: start, to: before.length - end, insert: after.slice(start, after.length - end) };
}

function diagnosticOf({ from, to, severity, message }: Problem, length: number): Diagnostic {
  return { from: Math.min(from, length), to: Math.min(to, length), severity, message };
}

/** Edits an expression in CodeMirror. Tab never indents, so a keyboard user can leave the field. */
export default function CodeInput(props: Props): ReactNode {
  const { label, describedBy, placeholder, text, problems } = props;
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(undefined);
  const noun = useNoun();
  const latest = useEffectEvent(() => ({ ...props, noun }));

  useLayoutEffect(() => {
    const editor = new EditorView({
      parent: host.current!,
      doc: latest().text,
      extensions: [
        codeLook,
        history(),
        closeBrackets(),
        showWhenEmpty(placeholder),
        EditorView.lineWrapping,
        // Tab leaves the field unless there is a completion to take.
        keymap.of([
          { key: 'Tab', run: acceptCompletion },
          ...closeBracketsKeymap,
          ...standardKeymap,
          ...historyKeymap,
        ]),
        autocompletion({
          icons: false,
          override: [
            ({ state, pos, explicit }) => {
              const found = completionsAt(state.doc.toString(), pos, latest().scope);
              if (!explicit && found.from >= pos) return null;
              const say = (words?: string): string | undefined =>
                words && sayNoun(words, latest().noun);
              const options = found.options.map((one) => ({
                ...one,
                detail: say(one.detail),
                info: say(one.info),
              }));
              return { ...found, options };
            },
          ],
        }),
        EditorView.contentAttributes.of({
          'aria-label': label,
          'aria-describedby': describedBy,
          tabindex: '0',
        }),
        validity.of([]),
        EditorView.updateListener.of(({ docChanged, transactions, state }) => {
          const isTyped = docChanged && !transactions.some((one) => one.annotation(fromOutside));
          if (isTyped) latest().onChange(state.doc.toString());
        }),
      ],
    });
    view.current = editor;
    return () => editor.destroy();
  }, [label, describedBy, placeholder]);

  const problemsKey = JSON.stringify(problems);
  useLayoutEffect(() => {
    const editor = view.current!;
    const shown = editor.state.doc.toString();
    if (shown === text) return;
    editor.dispatch({ changes: changeBetween(shown, text), annotations: fromOutside.of(true) });
  }, [text]);
  useLayoutEffect(() => {
    const editor = view.current!;
    const { problems } = latest();
    const invalid = String(problems.some(({ severity }) => severity === 'error'));
    const diagnostics = problems.map((problem) => diagnosticOf(problem, editor.state.doc.length));
    editor.dispatch(setDiagnostics(editor.state, diagnostics), {
      effects: validity.reconfigure(EditorView.contentAttributes.of({ 'aria-invalid': invalid })),
    });
  }, [problemsKey]);

  return <div ref={host} />;
}
