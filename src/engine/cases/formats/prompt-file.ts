import { posix } from 'node:path'
import { phrase } from '../../../messages/phrase'
import { lineAt } from '../../files/text'
import { readEntry } from '../entry'
import { readOnly, type CaseDocument, type CaseFile, type Folder } from '../format'
import { Reports } from '../reports'
import { childrenOf, leafAt, mapAt, nodeAt, parse, type Node } from '../tree'
import { labelOfList } from './structured/shelves'

const PROMPT_HEADING = /^(user |test )?prompt\b/i
/** A first paragraph in quotes. What follows it is a remark. */
const QUOTED = /^["“`]([^"“”`]+)["”`](?=\n\n|$)/

/** A task may be a page about the test. Only its prompt is sent, since the rest would give the answer away. */
function partsOf(text: string): (readonly [string, Node])[] {
  const sections = [...text.matchAll(/^## +(.+)\n([^]*?)(?=^## |(?![^]))/gm)].map(
    ({ 1: heading = '', 2: body = '', index }) => ({
      heading: heading.trim(),
      body: body.trim(),
      line: lineAt(text, index),
    }),
  )
  const prompt = sections.find(({ heading }) => PROMPT_HEADING.test(heading))
  const expected = sections.find(({ heading }) => /^expected\b/i.test(heading))
  if (!prompt || !expected) return [['prompt', leafAt(1, text)]]
  return sections.map((section) => {
    const { heading, body, line } = section
    if (section === prompt) return ['prompt', leafAt(line, QUOTED.exec(body)?.[1] ?? body)]
    return [
      section === expected ? 'expected_result' : `## ${heading}`.replace(/^## (?=setup$)/i, ''),
      leafAt(line, body),
    ]
  })
}

/** A file that is one prompt. A `criteria.json` beside it has its checklist, and a folder above it may give its label. */
export function readPromptFile(file: CaseFile, files: Folder): CaseDocument | null {
  const { dir, name } = posix.parse(file.path)
  if (!file.text.trim()) return null
  const criteria = files.has(`${dir}/criteria.json`) ? parse(files.read(`${dir}/criteria.json`), 'json') : undefined
  const list =
    criteria && 'kind' in criteria
      ? criteria.kind === 'list'
        ? criteria
        : (nodeAt(criteria, 'checklist') ?? nodeAt(criteria, 'criteria'))
      : undefined
  const reports = new Reports(file.path, false)
  if (criteria && childrenOf(list).length === 0) reports.fault(1, phrase('case-file.bad-criteria'))
  const id = /^(task|prompt)$/.test(name) ? posix.basename(dir) : name
  const node = mapAt(1, [['id', leafAt(1, id)], ...partsOf(file.text), ...(list ? [['checklist', list] as const] : [])])
  const expect = [...dir.split('/'), name].map(labelOfList).findLast(Boolean)
  const each = readEntry(node, { file, reports, expect })
  return readOnly(file, { cases: each ? [each] : [], problems: reports.all() })
}
