import { jsonObjects } from '../core/formats/write';
import { parseFlags } from './flags';
import { INPUT_FLAGS, readInput } from './input';
import { EXIT, print, type Terminal } from './terminal';

export async function episodesCommand(args: string[], terminal: Terminal): Promise<number> {
  const { flags, positionals } = parseFlags(args, INPUT_FLAGS);
  await print(terminal, jsonObjects(await readInput(positionals, flags, terminal), '\n'));
  return EXIT.fine;
}
