import type { Command } from 'commander';
import { jsonObjects } from '../core/formats/write';
import { newCommand } from './flags';
import { FILE_HELP, INPUT_OPTIONS, readInput, type InputFlags } from './input';
import { withChanges } from './rules/changes';
import { printTexts, type Terminal } from './terminal';

export function episodesCommand(terminal: Terminal): Command {
  return newCommand('episodes', INPUT_OPTIONS)
    .description('Print what was read, one JSON object a line')
    .usage('FILE [options]')
    .argument('<FILE>', FILE_HELP)
    .action(async (file: string, flags: InputFlags) => {
      const input = await readInput(file, flags, terminal);
      const series = await withChanges(input.series, terminal);
      await printTexts(terminal, jsonObjects(series, '\n'));
    });
}
