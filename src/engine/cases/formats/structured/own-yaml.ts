import { stringify } from 'yaml'
import { refusal } from '../../../../messages/problem'
import type { Added } from '../../format'
import { entryOf } from '../../keys'
import { shelvesOf } from './shelves'
import { childrenOf, isJoined, parse } from '../../tree'
import { withChildren, withValueAt } from '../../tree-edit'

function withEntries(path: string, text: string, added: readonly Added[]): string {
  const entries = added.map(({ fields, id, golden, hasTurns }) => ({
    ...(id && { id }),
    ...entryOf(fields, 'yaml', hasTurns),
    ...(golden && { golden }),
  }))
  const root = parse(text, 'yaml')
  if ('kind' in root) {
    if (isJoined(root)) throw refusal('case-edit.several-documents', { file: path })
    const list = shelvesOf(root).find(({ expect }) => !expect)?.list
    if (list && (list === root || list.children.length > 0))
      return withChildren(
        text,
        list,
        entries.map((entry) => ['', entry]),
      )
    if (
      root.kind === 'map' &&
      (list || childrenOf(root).every(({ key, node }) => key !== 'cases' || node.kind === 'leaf'))
    ) {
      return withValueAt(text, 'yaml', ['cases'], entries)
    }
    if (root.kind === 'leaf' && root.text === null) {
      return text.replace(/[^\n]$/, '$&\n') + stringify({ cases: entries }, { lineWidth: 0, doubleQuotedAsJSON: true })
    }
  }
  throw refusal('case-edit.bad-yaml-file', { file: path })
}

/** Adds to the end of cases.yaml. A case's remarks are comments above it. */
export function withYamlCases(path: string, original: string, added: readonly Added[]): string {
  const text = withEntries(path, original, added)
  const root = added.some(({ remarks }) => remarks?.length) && parse(text, 'yaml')
  if (!root || !('kind' in root)) return text
  const items =
    shelvesOf(root)
      .find(({ expect }) => !expect)
      ?.list.children.slice(-added.length) ?? []
  const lines = text.split('\n')
  for (const [index, { line }] of items.entries()) {
    const own = lines[line - 1] ?? ''
    const comments = added[index]?.remarks?.flatMap((remark) => remark.split('\n')) ?? []
    lines[line - 1] = [...comments.map((comment) => `${/^ */.exec(own)?.[0]}# ${comment.trim()}`), own].join('\n')
  }
  return lines.join('\n')
}
