import type { Extension } from '@codemirror/state';
import {
  Decoration,
  EditorView,
  MatchDecorator,
  ViewPlugin,
  type ViewUpdate,
} from '@codemirror/view';

const underline = (colour: string): Record<string, string> => ({
  backgroundImage: 'none',
  textDecoration: `underline wavy var(${colour})`,
  textUnderlineOffset: '3px',
});

const theme = EditorView.theme({
  '&.cm-focused': { outline: 'none' },
  // Suggestions that arrive just after the focus has left would stay, even over a dialog.
  '&:not(.cm-focused) .cm-tooltip-autocomplete': { display: 'none' },
  '.cm-scroller': { fontFamily: 'var(--font-mono)', lineHeight: '22px', maxHeight: '122px' },
  '.cm-content': { padding: '6px 0', caretColor: 'var(--text) !important' },
  '.cm-line': { padding: '0 10px' },
  '.cm-placeholder': { color: 'var(--text-muted)' },
  '.cm-rule-word': { color: 'var(--accent)' },
  '.cm-lintRange-error': underline('--collapse-mark'),
  '.cm-lintRange-warning': underline('--drift-mark'),
  '.cm-lintPoint:after': { borderBottomColor: 'var(--collapse-mark)' },
  '.cm-diagnostic': { border: '0', padding: 'var(--space-1) var(--space-2)' },
  '.cm-tooltip': {
    border: '1px solid var(--border)',
    borderRadius: 'var(--radius)',
    backgroundColor: 'var(--surface)',
    boxShadow: 'var(--shadow)',
    color: 'var(--text)',
  },
  '.cm-tooltip.cm-tooltip-autocomplete > ul': {
    maxHeight: '240px',
    padding: 'var(--space-1)',
    fontFamily: 'var(--font-mono)',
  },
  '.cm-tooltip.cm-tooltip-autocomplete > ul > li': {
    padding: 'var(--space-1) var(--space-2)',
    borderRadius: 'var(--radius)',
  },
  '.cm-tooltip.cm-tooltip-autocomplete > ul > li[aria-selected]': {
    background: 'var(--accent-soft)',
    color: 'var(--text)',
  },
  '.cm-completionMatchedText': { color: 'var(--accent)', textDecoration: 'none' },
  '.cm-completionDetail': {
    marginLeft: 'var(--space-3)',
    color: 'var(--text-muted)',
    font: 'var(--size-small) var(--font)',
  },
  '.cm-tooltip.cm-completionInfo': { padding: 'var(--space-2)', fontSize: 'var(--size-small)' },
});

const words = new MatchDecorator({
  regexp: /\b(?:and|or|xor|not)\b|\b[a-z_]\w*(?=\()/gi,
  decoration: Decoration.mark({ class: 'cm-rule-word' }),
});

const highlighting = ViewPlugin.define(
  (view) => ({
    marks: words.createDeco(view),
    update(update: ViewUpdate) {
      this.marks = words.updateDeco(update, this.marks);
    },
  }),
  { decorations: ({ marks }) => marks },
);

export const codeLook: Extension = [theme, highlighting];
