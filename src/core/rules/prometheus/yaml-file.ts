import { Document, isNode, visit } from 'yaml';

// Prometheus reads YAML 1.1, which takes some of these for line breaks and refuses the rest.
// It accepts bidirectional controls, but they could make a rule read otherwise than it runs.
const UNPRINTABLE = /[\p{Cc}\p{Cs}\p{Bidi_Control}\u2028\u2029\ufeff\ufffe\uffff]/gu;

function escaped(character: string): string {
  return character === '\n'
    ? character
    : `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

/** Comments to stand above one part of the contents. */
export interface YamlComment {
  path: (string | number)[];
  lines: string[];
}

function commentText(line: string): string {
  return ` ${line.replace(UNPRINTABLE, ' ')}`.trimEnd();
}

/** `contents` below a heading of comments. No text in either can break out of its place. */
export function yamlFile(
  comments: readonly string[],
  contents: unknown,
  remarks: readonly YamlComment[] = [],
): string {
  const document = new Document(contents, { version: '1.1', aliasDuplicateObjects: false });
  visit(document, {
    Scalar(_, node) {
      if (typeof node.value !== 'string') return;
      if (node.value.search(UNPRINTABLE) >= 0 || /^(=|<<)$/.test(node.value))
        node.type = 'QUOTE_DOUBLE';
      node.value = node.value.replace(/\p{Cs}/gu, '\ufffd');
    },
  });
  for (const { path, lines } of remarks) {
    const node = document.getIn(path);
    if (isNode(node) && lines.length > 0) node.commentBefore = lines.map(commentText).join('\n');
  }
  const heading = comments.map((line) => `#${commentText(line)}`);
  const body = document.toString({ lineWidth: 0, doubleQuotedAsJSON: true, directives: false });
  return `${heading.join('\n')}\n\n${body.replace(UNPRINTABLE, escaped)}`;
}
