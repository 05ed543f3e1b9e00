import { setImmediate } from 'node:timers/promises'
import { documentKindOf, type DocumentKind } from '../../domain/model/document'
import type { Tested } from '../../domain/model/expectation'
import { inMegabytes, LIMITS } from '../../domain/model/limits'
import { phrase } from '../../messages/phrase'
import type { Staged } from '../attempts/staging'
import { unknown, worded } from '../attempts/tested'
import { openDocument } from '../documents'
import type { DocumentText, Gap } from '../documents/content'
import { hashOf } from '../files/hash'
import { asText } from '../files/text'
import { readInside } from './collect'
import { containsInPieces, Unreadable } from './file-text'
import type { Found } from './find'

const PIECE_CHARACTERS = 16 * 1024

/** Whether the case gave the agent these very bytes as such a document, which it may have moved or renamed. */
function isInput(kind: DocumentKind, bytes: Buffer, { fixtures, seeded }: Staged): boolean {
  const hash = hashOf(bytes)
  return fixtures.some((path) => documentKindOf(path) === kind && seeded.get(path) === hash)
}

/** Null for a text that the case put in place of a document. Throws if it does not open. */
export async function documentAt(
  kind: DocumentKind,
  staged: Staged,
  { path, stats }: Found,
  signal: AbortSignal,
): Promise<DocumentText | null> {
  if (stats && stats.size > LIMITS.producedFileBytes)
    throw new Unreadable(phrase('delivered.too-large', { limit: inMegabytes(LIMITS.producedFileBytes) }))
  const bytes = await readInside(staged.workspace, path)
  if (!bytes) throw new Unreadable(phrase('delivered.unopened'))
  const opened = await openDocument(kind, bytes, signal)
  if (!('cause' in opened)) return opened
  const { isDamaged, cause } = opened
  if (!isDamaged) throw new Unreadable(cause)
  const isGiven = isInput(kind, bytes, staged)
  if (isGiven && asText(bytes) !== null) return null
  throw new Unreadable(phrase('document.does-not-open', { cause }), isGiven ? 'not-measured' : 'fail')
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
