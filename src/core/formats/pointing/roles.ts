import type { ImportChoices } from '../types';

/** What the user can point at in a record. Each is a choice that holds a path. */
export const ROLES = {
  promptField: 'prompt',
  answerField: 'answer',
  valueField: 'value',
  modelField: 'model',
  timeField: 'time',
  errorField: 'error',
  expectedField: 'expected answer',
} satisfies Partial<Record<keyof ImportChoices, string>>;

/** The path of an input's own rows, lines or items. */
export const OUTERMOST = '$';

export type Role = keyof typeof ROLES;
export type Pointers = Partial<Record<Role, string>>;

export const ROLE_NAMES = Object.keys(ROLES) as Role[];

/** Takes back all that was pointed at, with the place of the records. */
export const NO_POINTERS: ImportChoices = Object.fromEntries(
  [...ROLE_NAMES, 'jsonPath'].map((choice) => [choice, undefined]),
);

/** These roles make a record an answer, so none of them goes with a value. */
export const ANSWER_ROLES: Role[] = ['promptField', 'answerField', 'errorField', 'expectedField'];

export function isRole(choice: string | undefined): choice is Role {
  return choice !== undefined && Object.hasOwn(ROLES, choice);
}

export function rolesIn(pointers: Pointers): Role[] {
  return ROLE_NAMES.filter((role) => pointers[role] !== undefined);
}
