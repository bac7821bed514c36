import { Readable, Writable } from 'node:stream';
import { run } from '../../src/cli/run';

/** Runs the command in this process. */
export async function waver(
  args: string[],
  input: string | Uint8Array = '',
  { isTTY = false } = {},
) {
  const written = { stdout: '', stderr: '' };
  const stream = (name) =>
    new Writable({
      write(piece, _, done) {
        written[name] += piece;
        done();
      },
    });
  const stdin = Readable.from([Buffer.from(input)]);
  const stderr = Object.assign(stream('stderr'), { isTTY });
  const code = await run(args, { stdin, stdout: stream('stdout'), stderr });
  return { code, ...written };
}
