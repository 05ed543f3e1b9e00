import { posix } from 'node:path'
import { differingFields, type CaseFields } from '../../../../domain/judge/case-fields'
import type { Changes } from '../../format'
import { textAt, type Node } from '../../tree'
import { withValueAt, type Path } from '../../tree-edit'
import { tagsWithLabel, triggerGrader, type Meaning } from './graders'
import { textOfPart, withFrontMatter, type Part } from './part'

// Not translated: keys of a case file.
const KEYS = { title: 'description', tags: 'tags', expectedResult: 'expected_outcome', timeout: 'timeout_seconds' }

export interface Grader {
  readonly part: Part
  /** Within that file, which may be `case.yaml`. */
  readonly at: Path
  readonly root: Node
  readonly meaning: Meaning
}

export interface CaseFolder {
  readonly markdown: Part | undefined
  readonly yaml: Part | undefined
  readonly graders: readonly Grader[]
  readonly skillName: string | null
  has(path: string): boolean
}

/** The files of a case folder, as one edit leaves them. */
class Parts {
  readonly changes: Record<string, string | null> = {}
  private readonly edited = new Map<string, Part>()

  private update(part: Part, change: (now: Part) => Partial<Part>): void {
    const now = this.edited.get(part.path) ?? part
    const next = { ...now, ...change(now) }
    this.edited.set(part.path, next)
    this.changes[part.path] = textOfPart(next)
  }

  set(part: Part, path: Path, value: unknown): void {
    const alone = value === undefined ? '' : `${path.join()}: ${JSON.stringify(value)}\n`
    this.update(part, ({ front }) => ({ front: front.trim() ? withValueAt(front, 'yaml', path, value) : alone }))
  }

  reword(part: Part, before: string, after: string): void {
    this.update(part, ({ body }) => ({ body: body.replace(before, () => after) }))
  }

  remove({ part, at }: Grader): void {
    if (at.length > 0) this.set(part, at, undefined)
    else this.changes[part.path] = null
  }
}

/** The label is the grader on the Skill tool, or for a boundary the lack of one. */
function writeLabel(parts: Parts, folder: CaseFolder, main: Part, { expect }: CaseFields): void {
  const labels = folder.graders.filter(({ meaning }) => 'expect' in meaning)
  for (const grader of labels.toReversed()) {
    if (expect === 'unspecified') parts.remove(grader)
    else
      for (const key of ['min', 'max'])
        parts.set(grader.part, [...grader.at, key], expect === 'trigger' ? undefined : 0)
  }
  if (labels.length > 0 || expect === 'unspecified') return
  const pathOf = (count: number): string =>
    `${posix.dirname(main.path)}/graders/trigger${count > 1 ? `-${count}` : ''}.md`
  let count = 1
  while (folder.has(pathOf(count))) count++
  parts.changes[pathOf(count)] = withFrontMatter(triggerGrader(folder.skillName ?? '', expect === 'trigger'))
}

/** Null for a change to its expectations, which are edited in their graders' files. */
export function withFields(
  folder: CaseFolder,
  before: CaseFields,
  after: CaseFields,
  isLabelled: boolean,
): Changes | null {
  const { markdown, yaml, graders } = folder
  const main = markdown ?? yaml
  const tagged = (fields: CaseFields): CaseFields => ({ ...fields, tags: tagsWithLabel(fields) })
  const changed = differingFields(tagged(before), tagged(after))
  if (!main || changed.some((field) => field !== 'prompt' && field !== 'expect' && !(field in KEYS))) return null
  const parts = new Parts()
  for (const field of changed.filter((each) => each !== 'expect')) {
    const value = tagged(after)[field]
    const key = field === 'prompt' ? field : KEYS[field as keyof typeof KEYS]
    const path = !markdown && (field === 'prompt' || field === 'timeout') ? ['execution', key] : [key]
    const isEmpty = !value || (Array.isArray(value) && value.length === 0)
    if (markdown && field === 'prompt') parts.reword(markdown, before.prompt, after.prompt)
    else parts.set(main, path, isEmpty ? undefined : value)
  }
  // The grader that repeats the expected result follows it.
  const repeats = graders.filter(({ meaning }) => 'value' in meaning && meaning.value === before.expectedResult)
  for (const { part, at, root } of changed.includes('expectedResult') && after.expectedResult ? repeats : []) {
    if (textAt(root, 'criteria')) parts.set(part, [...at, 'criteria'], after.expectedResult)
    else parts.reword(part, before.expectedResult, after.expectedResult)
  }
  if (isLabelled || changed.includes('expect')) writeLabel(parts, folder, main, after)
  return parts.changes
}
