import { chmodSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { messageOf, Refusal } from '../../domain/model/problem'
import type { Finding, Fix } from '../../domain/model/skill'
import { readBytes, readText, replaceFile, rewriteText } from '../files/text'

const FIXES: Record<Fix['kind'], (path: string, line: number, fix: Fix) => void> = {
  quote: (path, line, { after }) =>
    rewriteText(
      path,
      readText(path)
        .split('\n')
        .with(line - 1, after)
        .join('\n'),
    ),
  'drop-bom': (path) => replaceFile(path, readBytes(path).subarray(3)),
  lf: (path) => replaceFile(path, Buffer.from(readBytes(path).toString('latin1').replaceAll('\r\n', '\n'), 'latin1')),
  'execute-bit': (path) => {
    const { mode } = statSync(path)
    chmodSync(path, mode | ((mode & 0o444) >> 2))
  },
}

/** `current` must be fresh from the disk. A fix is made only if it is still the one that the tester saw. */
export function applyFix(
  folder: string,
  current: readonly Finding[],
  wanted: Pick<Finding, 'file' | 'line'> & Pick<Fix, 'after'>,
): void {
  const fix = current.find(
    ({ file, line, fix }) => file === wanted.file && line === wanted.line && fix?.after === wanted.after,
  )?.fix
  if (!fix)
    throw new Refusal(
      `${wanted.file} has changed since that preview, and was left as it is.`,
      'Look at the finding again.',
    )
  try {
    FIXES[fix.kind](join(folder, wanted.file), wanted.line, fix)
  } catch (error) {
    throw error instanceof Refusal
      ? error
      : new Refusal(`${wanted.file} could not be changed: ${messageOf(error)}.`, 'Make it writable.')
  }
}
