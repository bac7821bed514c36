/** When two words are one word in another form or spelling. */
import { wordSet } from '../sentences/lexicon';
import type { Term } from './terms';

const ENDINGS = [
  ...wordSet(`s e d n y ed ing ion ation ition al ial ic ical ism ist ian an ly ium um us ment ness
    ive ish ese i ity ous ance ant ence ent ry`),
];
const SHORTEST_ROOT = 4;

const groupsOf = (table: string): Map<string, number> =>
  new Map(
    table
      .split(',')
      .flatMap((group, index) =>
        [...wordSet(group)].map((word): [string, number] => [word, index]),
      ),
  );

// Forms that no ending leads to.
const IRREGULAR = groupsOf(`france french, spain spanish, wales welsh, norway norwegian,
  netherlands holland dutch, britain british, england english, scotland scottish scots,
  ireland irish, denmark danish, sweden swedish, finland finnish, switzerland swiss, greece greek,
  portugal portuguese, tooth teeth, foot feet, mouse mice, goose geese, man men, woman women,
  child children, leaf leaves, wolf wolves, calf calves, knife knives, below beneath under underneath,
  aluminium aluminum, sulphur sulfur, ltd limited, blvd boulevard, ave avenue, rd road, inc incorporated, co company`);
const NICKNAMES =
  groupsOf(`william bill billy, robert bob bobby, richard dick rick, james jim jimmy,
  john jack johnny, edward ted eddie, anthony tony, michael mike mick, thomas tom, charles charlie chuck,
  margaret maggie, elizabeth liz betty, joseph joe, henry harry, stephen steven steve, david dave,
  andrew andy, nicholas nick, katherine catherine kate, lawrence laurence larry, francis frank`);

const inOneGroup = (groups: Map<string, number>, a: Term, b: Term): boolean =>
  (groups.get(a.text.toLowerCase()) ?? -1) === groups.get(b.text.toLowerCase());

function rootsOf({ key, text }: Term): string[] {
  const forms = [key, text.toLowerCase()];
  const roots = forms.flatMap((form) =>
    ENDINGS.filter((ending) => form.endsWith(ending)).map((ending) =>
      form.slice(0, -ending.length).replace(/(.)\1$/, '$1'),
    ),
  );
  if (/^.{8,}ia$/.test(key)) roots.push(key.slice(0, -2));
  return [key, ...roots.filter(({ length }) => length >= SHORTEST_ROOT)];
}

/** Whether one letter added, dropped or changed, or two swapped, turns one word into the other. */
function isOneSlipApart(a: string, b: string): boolean {
  let start = 0;
  while (start < a.length && a[start] === b[start]) start++;
  const [x, y] = [a.slice(start), b.slice(start)];
  const isSwap = x[0] === y[1] && x[1] === y[0] && x.slice(2) === y.slice(2);
  return x.slice(1) === y.slice(1) || x.slice(1) === y || x === y.slice(1) || isSwap;
}

// "Iran" and "Iraq" are one letter apart too, so only long names may be misspelt.
const SHORTEST_MISSPELT = 8;
const withoutDoubles = (key: string): string =>
  key.replace(/(?<=[aou])e/g, '').replace(/(.)\1/g, '$1');

export function isSameWord(wanted: Term, said: Term): boolean {
  const [a, b] = [wanted.key, said.key];
  if (a === b || inOneGroup(IRREGULAR, wanted, said)) return true;
  if (a[0] !== b[0]) return false;
  if (a.replace(/y$/, 'i') === b.replace(/y$/, 'i') && a.length >= SHORTEST_ROOT) return true;
  if (/\d/.test(a)) return /^decade\d\d$/.test(a) && b === a.replace('decade', 'decade19');
  // Search assistants glue the numbers of their sources to a word.
  if (/\d/.test(b))
    return (
      said.text.replace(/(?<=\p{Ll}{3})\d{1,3}$/u, '').toLowerCase() === wanted.text.toLowerCase()
    );
  if (a.slice(0, SHORTEST_ROOT) === b.slice(0, SHORTEST_ROOT)) {
    const roots = rootsOf(wanted);
    if (rootsOf(said).some((root) => roots.includes(root))) return true;
  }
  if (!wanted.isName || !said.isName) return false;
  const length = Math.min(a.length, b.length);
  if (length > SHORTEST_ROOT && withoutDoubles(a) === withoutDoubles(b)) return true;
  // One letter tells "sulfate" from "sulfite", and "alkane" from "alkene".
  return length >= SHORTEST_MISSPELT && !/(?:at|it|id|[aey]n)$/.test(a) && isOneSlipApart(a, b);
}

/** Beside a word that matches, a name may be an initial, a short form or another spelling. */
export function isSameNamePart(wanted: Term, said: Term): boolean {
  const [short, long] = [wanted.key, said.key].sort((a, b) => a.length - b.length) as [
    string,
    string,
  ];
  if (!said.isName || /\d/.test(short + long)) return false;
  const isInitials = /^\p{Lu}{2,3}$/u.test(said.text) && said.key[0] === wanted.key[0];
  return (
    isInitials ||
    long.startsWith(short.replace(/(?<=...)(?:y|ie)$/, '')) ||
    inOneGroup(NICKNAMES, wanted, said) ||
    (short.length >= SHORTEST_ROOT && isOneSlipApart(short, long))
  );
}
