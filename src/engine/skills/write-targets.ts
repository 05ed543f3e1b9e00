import { existsSync } from 'node:fs'
import { basename, join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { parseDocument, stringify } from 'yaml'
import { refusal } from '../../messages/problem'
import type { WrittenTarget } from '../../domain/model/target'
import { withValueAt } from '../cases/tree-edit'
import { cleaned } from '../files/as-saved'
import { readText, rewriteText } from '../files/text'
import { inheritedSettings, SETTINGS_FILES } from './settings'

/** Into the skill's own skillwalk.yaml, with every other line left as it is. */
export function writeTargets(folder: string, targets: readonly WrittenTarget[], repository: string | null): void {
  const paths = SETTINGS_FILES.map((name) => join(folder, name))
  const path = paths.find((each) => existsSync(each)) ?? join(folder, 'skillwalk.yaml')
  const { text, saved } = cleaned(existsSync(path) ? readText(path) : '', path)
  const dataIn = (source: string): object => (parseDocument(source).toJS() ?? {}) as object
  const isInherited = inheritedSettings(folder, repository).targets.length > 0
  // An empty list is kept only where it has to override a file above.
  const value = targets.length > 0 || isInherited ? targets : undefined
  const written = saved(
    Object.keys(dataIn(text)).length > 0 || !value
      ? withValueAt(text, 'yaml', ['targets'], value)
      : text.replace(/(?<=[^\n])$/, '\n') + stringify({ targets }),
  )
  const changed = cleaned(written, path).text
  if (
    parseDocument(changed).errors.length > 0 ||
    !isDeepStrictEqual({ targets: undefined, ...dataIn(changed) }, { ...dataIn(text), targets: value })
  )
    throw refusal('skill-settings.not-editable', { file: basename(path) })
  rewriteText(path, written)
}
