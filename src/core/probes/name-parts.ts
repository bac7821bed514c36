const BEFORE_SETTINGS = ' · ';

/** Parts the name of a probe's series or monitor, whose settings must not drown its prompt. */
export function nameParts(name: string): { title: string; settings: string } {
  const [title = '', ...rest] = name.split(BEFORE_SETTINGS);
  return { title, settings: rest.join(BEFORE_SETTINGS) };
}
