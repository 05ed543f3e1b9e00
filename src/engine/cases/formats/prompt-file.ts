import { posix } from 'node:path'
import { phrase } from '../../../messages/phrase'
import { readEntry } from '../entry'
import { readOnly, type CaseDocument, type CaseFile, type Folder } from '../format'
import { Reports } from '../reports'
import { childrenOf, leafAt, mapAt, nodeAt, parse } from '../tree'
import { labelOfList } from './structured/shelves'

/** A file that is one prompt. A `criteria.json` beside it has its checklist, and a folder above it may give its label. */
export function readPromptFile(file: CaseFile, files: Folder): CaseDocument | null {
  const { dir, name } = posix.parse(file.path)
  if (!file.text.trim()) return null
  const criteria = files.has(`${dir}/criteria.json`) ? parse(files.read(`${dir}/criteria.json`), 'json') : undefined
  const list =
    criteria && 'kind' in criteria ? (criteria.kind === 'list' ? criteria : nodeAt(criteria, 'checklist')) : undefined
  const reports = new Reports(file.path, false)
  if (criteria && childrenOf(list).length === 0) reports.fault(1, phrase('case-file.bad-criteria'))
  const id = /^(task|prompt)$/.test(name) ? posix.basename(dir) : name
  const node = mapAt(1, [
    ['id', leafAt(1, id)],
    ['prompt', leafAt(1, file.text)],
    ...(list ? [['checklist', list] as const] : []),
  ])
  const expect = [...dir.split('/'), name].map(labelOfList).findLast(Boolean)
  const each = readEntry(node, { file, reports, expect })
  return readOnly(file, { cases: each ? [each] : [], problems: reports.all() })
}
