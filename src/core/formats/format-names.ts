/** A format's name is its syntax, and after a colon what was found in it, as in "JSON: promptfoo". */
export const OWN_KINDS = {
  dataFrame: 'a data frame',
  episodeTable: "Waver's table of episodes",
  fleet: 'a fleet',
  probeResult: 'a probe result',
  recordedAnswers: 'recorded answers',
  scores: 'scores',
  toolResult: 'a tool result',
};

/** Whether a format is Waver's or CI-1T's, rather than another tool's or that of somebody's log. */
export function isOwnFormat(format: string): boolean {
  const kind = format.split(': ')[1];
  return kind === undefined || Object.values(OWN_KINDS).some((own) => kind.startsWith(own));
}
