import { setImmediate } from 'node:timers/promises'
import type { DocumentKind } from '../../domain/model/document'
import type { Tested } from '../../domain/model/expectation'
import { inMegabytes, LIMITS } from '../../domain/model/limits'
import { phrase } from '../../messages/phrase'
import { unknown, worded } from '../attempts/tested'
import { openDocument } from '../documents'
import type { DocumentText, Gap } from '../documents/content'
import { readInside } from './collect'
import { containsInPieces, Unreadable } from './file-text'
import type { Found } from './find'

const PIECE_CHARACTERS = 16 * 1024

/** Throws if it does not open. */
export async function documentAt(
  kind: DocumentKind,
  workspace: string,
  { path, stats }: Found,
  signal: AbortSignal,
): Promise<DocumentText> {
  if (stats && stats.size > LIMITS.producedFileBytes)
    throw new Unreadable(phrase('delivered.too-large', { limit: inMegabytes(LIMITS.producedFileBytes) }))
  const bytes = await readInside(workspace, path)
  if (!bytes) throw new Unreadable(phrase('delivered.unopened'))
  const opened = await openDocument(kind, bytes, signal)
  if (!('cause' in opened)) return opened
  const { isDamaged, cause } = opened
  throw isDamaged ? new Unreadable(phrase('document.does-not-open', { cause }), 'fail') : new Unreadable(cause)
}

/** Lets other work in between the pieces of a long text. */
async function* piecesOf(texts: readonly string[]): AsyncGenerator<string> {
  // Not white space, so that no match runs from one text into the next.
  const text = texts.join('\n¶\n')
  for (let at = 0; at < text.length; at += PIECE_CHARACTERS)
    yield await setImmediate(text.slice(at, at + PIECE_CHARACTERS))
}

export async function documentContains(wanted: string, { texts, formulas = '', gaps }: DocumentText): Promise<Tested> {
  const isFormula = wanted.startsWith('=')
  const reading = await containsInPieces(wanted, piecesOf(isFormula ? [...texts, formulas] : texts))
  const mayHide: Record<Gap['hides'], boolean> = {
    anything: true,
    // An error such as `#DIV/0!` takes the place of a number.
    numbers: !isFormula && (/[\d#]/.test(wanted) || !/\p{L}/u.test(wanted)),
    formulas: isFormula,
  }
  const gap = reading.result === 'fail' && gaps.find(({ hides }) => mayHide[hides])
  return gap ? unknown(phrase('document.not-all-read', { cause: gap.cause })) : worded(reading, 'file')
}
