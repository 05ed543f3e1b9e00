// A record quotes the skill's files as they are on disk, and the variables of its runs may no longer be set.
// Where a stored text has a mask, the same place on disk shows what the secret was.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { caseKey, type Case } from '../../domain/model/case'
import { readCases } from '../cases'
import { hashOf } from '../files/hash'
import { readBytes } from '../files/text'
import { MASK } from '../secrets/spans'
import type { Known } from '../secrets/values'
import { skillNameAt } from '../skills/source'

/** None if the two differ in more than the masks. */
function behindMasks(stored: string, original: string): Known[] {
  const [first = '', ...parts] = stored.split(MASK)
  if (!original.startsWith(first)) return []
  const found: Known[] = []
  let from = first.length
  for (const [index, part] of parts.entries()) {
    const at = index < parts.length - 1 ? original.indexOf(part, from + 1) : original.length - part.length
    if (at <= from || !original.startsWith(part, at)) return []
    if (!original.slice(from, at).includes(MASK)) found.push(['', original.slice(from, at)])
    from = at + part.length
  }
  return found
}

function inData(stored: unknown, original: unknown): Known[] {
  if (typeof stored === 'string' && typeof original === 'string') return behindMasks(stored, original)
  if (typeof stored !== 'object' || typeof original !== 'object' || !stored || !original) return []
  return Object.entries(stored).flatMap(([key, item]) => inData(item, (original as Record<string, unknown>)[key]))
}

export function behindCases(folder: string, masked: readonly Case[]): Known[] {
  if (masked.length === 0 || !existsSync(folder)) return []
  const onDisk = new Map(readCases(folder, skillNameAt(folder)).cases.map((each) => [caseKey(each), each]))
  return masked.flatMap((each) => inData(each, onDisk.get(caseKey(each))))
}

export function behindFile(folder: string, path: string, hash: string, stored: Buffer): Known[] {
  try {
    const original = stored.includes(MASK) && readBytes(join(folder, path))
    return original && hashOf(original) === hash ? behindMasks(String(stored), String(original)) : []
  } catch {
    // It has gone, and nothing quotes it.
    return []
  }
}
