import { isDeepStrictEqual } from 'node:util'
import { parseDocument, stringify } from 'yaml'
import { refusal } from '../../messages/problem'
import { nodeIn, withValueAt } from './tree-edit'

/** A skillwalk.yaml with one entry of one of its maps set, and every other line as it is. */
export function withSetting(text: string, file: string, [map, key]: readonly [string, string], value: unknown): string {
  const refused = refusal('case-edit.settings-not-editable', { file, key: map })
  const dataIn = (source: string): Record<string, object | undefined> => {
    const document = parseDocument(source)
    if (document.errors.length > 0) throw refused
    return (document.toJS() ?? {}) as Record<string, object>
  }
  const before = dataIn(text)
  const wanted = { ...before, [map]: { ...before[map], [key]: value } }
  const changed =
    nodeIn(text, 'yaml', [map])?.kind === 'map'
      ? withValueAt(text, 'yaml', [map, key], value)
      : Object.keys(before).length > 0
        ? withValueAt(text, 'yaml', [map], wanted[map])
        : text.replace(/(?<=[^\n])$/, '\n') + stringify(wanted)
  if (!isDeepStrictEqual(dataIn(changed), wanted)) throw refused
  return changed
}
