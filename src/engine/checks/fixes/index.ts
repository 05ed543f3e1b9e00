import { chmodSync, existsSync, readdirSync, realpathSync, renameSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { identityOf } from '../../../domain/model/phrase'
import type { Problem } from '../../../domain/model/problem'
import { causeOf, Refusal, refusal } from '../../../messages/problem'
import { isFixable, type Fixable, type Fix } from '../../../domain/model/skill'
import { readBytes, replaceFile } from '../../files/text'
import { isInside } from '../../paths'
import { checkFolder, type CheckContext } from '..'
import { spliced } from './edits'

function editLines(path: string, { edits }: Fix): void {
  const text = readBytes(path).toString('utf8')
  const mark = text.startsWith('\ufeff') ? '\ufeff' : ''
  replaceFile(path, mark + spliced(text.slice(mark.length), edits))
}

const FIXES: Record<Fix['kind'], (path: string, fix: Fix, folder: string) => void> = {
  quote: editLines,
  edit: editLines,
  'drop-bom': (path) => replaceFile(path, readBytes(path).subarray(3)),
  lf: (path) => replaceFile(path, Buffer.from(readBytes(path).toString('latin1').replace(/\r+\n/g, '\n'), 'latin1')),
  'execute-bit': (path) => {
    const { mode } = statSync(path)
    chmodSync(path, mode | ((mode & 0o444) >> 2))
  },
  rename: (path, { after }, folder) => {
    // By the listing, since on some disks the new name finds the old file.
    if (readdirSync(folder).includes(after)) throw refusal('fix.name-taken', { file: after })
    renameSync(path, join(folder, after))
  },
}

function make(folder: string, { file, fix }: Fixable): void {
  const path = join(folder, file)
  if (!existsSync(path) || !isInside(realpathSync(path), realpathSync(folder))) throw changed()
  try {
    FIXES[fix.kind](path, fix, folder)
  } catch (error) {
    throw error instanceof Refusal ? error : refusal('fix.not-written', { file, cause: causeOf(error) })
  }
}

function changed(): Refusal {
  return refusal('fix.file-changed')
}

async function fixableIn(folder: string, context: CheckContext): Promise<Fixable[]> {
  return (await checkFolder(folder, context)).findings.filter(isFixable)
}

/** Makes the fixes that the tester saw, or none if a file has changed since. */
export async function applyFixes(folder: string, ids: readonly string[], context: CheckContext): Promise<void> {
  let current = await fixableIn(folder, context)
  const wanted = current.filter(({ fix }) => ids.includes(fix.id))
  if (!ids.every((id) => wanted.some(({ fix }) => fix.id === id))) throw changed()
  for (const [index, seen] of wanted.entries()) {
    // Each fix is worked out again on what the last one left, so two in one file or on one line compose.
    if (index > 0) current = await fixableIn(folder, context)
    const alike = current.filter(
      ({ rule, message }) => rule === seen.rule && identityOf(message) === identityOf(seen.message),
    )
    const isRenamed = wanted.some(({ file, fix }) => file === seen.file && fix.kind === 'rename')
    const now =
      alike.find(({ fix }) => fix.id === seen.fix.id) ?? alike.find(({ file }) => file === seen.file || isRenamed)
    if (now) make(folder, now)
  }
}

/** Of one skill in one run, so that a fix which fails to clear its finding cannot go on for ever. */
const MOST_FIXES = 500

interface Fixed {
  readonly fixed: readonly Fixable[]
  /** Why a file was left as it is. */
  readonly unfixed: readonly Problem[]
}

/** Makes every fix, including those that appear only after another, such as once the YAML parses. */
export async function fixAll(folder: string, context: CheckContext): Promise<Fixed> {
  const made: Fixable[] = []
  const refusals = new Map<string, Problem>()
  const isOpen = ({ file, fix }: Fixable): boolean =>
    !refusals.has(file) && !made.some((each) => each.fix.id === fix.id)
  while (made.length < MOST_FIXES) {
    const next = (await fixableIn(folder, context)).find(isOpen)
    if (!next) break
    try {
      make(folder, next)
      made.push(next)
    } catch (error) {
      if (!(error instanceof Refusal)) throw error
      refusals.set(next.file, error.problem)
    }
  }
  return { fixed: made, unfixed: [...refusals.values()] }
}
