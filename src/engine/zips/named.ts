import { statSync } from 'node:fs'
import { resolve } from 'node:path'
import { ZIP_NAME } from '../../domain/model/pack'
import { refusal } from '../../messages/problem'
import { reading } from '../files/text'
import { typedPath } from '../paths'

/** The zip that a typed or dropped path names. Null for anything else, such as a folder named `tides.skill`. */
export function zipAt(given: string): string | null {
  const path = resolve(typedPath(given))
  if (!ZIP_NAME.test(path)) return null
  const stats = reading(path, () => statSync(path, { throwIfNoEntry: false }))
  if (!stats) throw refusal('zip.missing', { path })
  return stats.isDirectory() ? null : path
}
