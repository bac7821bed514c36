/** Checks the files that a command will write before it does any work, and writes its reports. */
import { constants } from 'node:fs';
import { access, realpath, stat, writeFile } from 'node:fs/promises';
import { basename, dirname, extname, join } from 'node:path';
import { reportAsHtml, reportAsJunit, reportAsMarkdown, type Report } from '../../core/report';
import { codeOf, Failure, fileFailure } from '../terminal';

const WRITERS = new Map([
  ['.html', reportAsHtml],
  ['.md', reportAsMarkdown],
  ['.xml', reportAsJunit],
]);

/** Returns what two paths have in common if they lead to one file, whether or not it exists yet. */
async function identityOf(path: string): Promise<string> {
  const file = await stat(path, { bigint: true }).catch(() => undefined);
  if (file) return `${file.dev}:${file.ino}`;
  return join(await realpath(dirname(path)).catch(() => dirname(path)), basename(path));
}

export async function isSameFile(path: string, other: string | undefined): Promise<boolean> {
  return other !== undefined && (await identityOf(path)) === (await identityOf(other));
}

/** Refuses a path that cannot be written, or that is one of `others`, which are listed by role. */
export async function checkOutput(
  flag: string,
  path: string,
  others: Record<string, string | undefined>,
): Promise<void> {
  if (path === '' || path === '-') throw new Failure(`${flag} needs the path of a file.`);
  for (const [role, other] of Object.entries(others)) {
    if (await isSameFile(path, other))
      throw new Failure(`${flag} would overwrite ${role}, ${other}. Give it a path of its own.`);
  }
  const refuse = (cause: string): never => {
    throw new Failure(`Cannot write ${path}: ${cause}.`);
  };
  try {
    const file = await stat(path).catch((error: unknown) => {
      if (codeOf(error) !== 'ENOENT') throw error;
    });
    if (file?.isDirectory() || /[\\/]$/.test(path)) refuse('it is a folder');
    await access(file ? path : dirname(path), constants.W_OK);
  } catch (error) {
    if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR')
      refuse(`there is no folder ${dirname(path)}`);
    throw fileFailure('write', path, error);
  }
}

function writerOf(path: string): (report: Report) => string {
  const writer = WRITERS.get(extname(path).toLowerCase());
  if (writer) return writer;
  throw new Failure(`--report is "${path}"; expected a name that ends in .html, .md or .xml.`);
}

export async function checkReports(
  paths: readonly string[] = [],
  others: Record<string, string | undefined>,
): Promise<void> {
  for (const path of paths) {
    writerOf(path);
    await checkOutput('--report', path, others);
  }
}

export async function writeReports(paths: readonly string[] = [], report: Report): Promise<void> {
  for (const path of paths) {
    await writeFile(path, writerOf(path)(report)).catch((error: unknown) => {
      throw fileFailure('write', path, error);
    });
  }
}
