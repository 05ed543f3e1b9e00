import { posix } from 'node:path'
import { differingFields, fieldsOf, NO_FIELDS, type CaseFields } from '../../../../domain/judge/case-fields'
import { EXPECTATION_KINDS } from '../../../../domain/model/expectation'
import { LIMITS } from '../../../../domain/model/limits'
import { problemOf } from '../../../../messages/problem'
import { caseOf, withNoCases, type CaseDocument, type CaseFile, type Changes, type Folder } from '../../format'
import { Reports } from '../../keyed'
import { childrenOf, nodeAt, parse, textAt, type Node } from '../../tree'
import { withValueAt } from '../../tree-edit'
import { meaningOf, type Meaning } from './graders'

const FRONT_MATTER = /^---[ \t]*\n([^]*?)^---[ \t]*$\n?/m
/** They change the run, and Skillwalk has its own choices for that. */
const NOT_USED = ['model', 'append_system_prompt', 'env', 'scaffold_script', 'history_file', 'add_dirs']
const KEYS = { title: 'description', tags: 'tags', expectedResult: 'expected_outcome', timeout: 'timeout_seconds' }

/** One file of a case folder. A YAML file is all front matter. */
interface Part {
  readonly path: string
  readonly front: string
  readonly body: string
  readonly root: Node
}

class Broken extends Error {
  constructor(
    readonly path: string,
    readonly line: number,
    message: string,
  ) {
    super(message)
  }
}

function partAt(files: Folder, path: string): Part | undefined {
  if (!files.has(path)) return undefined
  let text: string
  try {
    text = files.read(path)
  } catch (error) {
    const { message, remedy } = problemOf(error)
    throw new Broken(path, 1, `${message} ${remedy}`)
  }
  const isYaml = path.endsWith('.yaml')
  const [whole = '', front = ''] = isYaml ? [text, text] : (text.startsWith('---') && FRONT_MATTER.exec(text)) || []
  if (!whole && text.startsWith('---')) throw new Broken(path, 1, 'The front matter has no closing `---`. Add one.')
  const root = parse(front, 'yaml')
  if ('kind' in root) return { path, front, root, body: text.slice(whole.length) }
  throw new Broken(path, root.line + Number(!isYaml), `It is ${root.message} ${root.remedy}`)
}

function withFields(
  markdown: Part | undefined,
  yaml: Part | undefined,
  before: CaseFields,
  after: CaseFields,
): Changes | null {
  const changed = differingFields(before, after)
  const part = markdown ?? yaml
  if (!part || changed.some((field) => field !== 'prompt' && !(field in KEYS))) return null
  let { front } = part
  for (const field of changed) {
    const value = after[field]
    const key = field === 'prompt' ? field : KEYS[field as keyof typeof KEYS]
    const path = !markdown && (field === 'prompt' || field === 'timeout') ? ['execution', key] : [key]
    const isEmpty = !value || (Array.isArray(value) && value.length === 0)
    if (markdown && field === 'prompt') continue
    front = front.trim()
      ? withValueAt(front, 'yaml', path, isEmpty ? undefined : value)
      : `${key}: ${JSON.stringify(value)}\n`
  }
  if (!markdown) return { [part.path]: front }
  const body = markdown.body.replace(before.prompt, () => after.prompt)
  return { [part.path]: (front || after.prompt.startsWith('---') ? `---\n${front}---\n` : '') + body }
}

function readFolder(file: CaseFile, files: Folder): CaseDocument | null {
  const folder = posix.dirname(file.path)
  const [markdown, yaml] = ['prompt.md', 'case.yaml'].map((name) => partAt(files, `${folder}/${name}`))
  const graderFiles = files.namesIn(`${folder}/graders`).filter((name) => name.endsWith('.md'))
  const parts = graderFiles.flatMap((name) => partAt(files, `${folder}/graders/${name}`) ?? [])
  const maps = [markdown?.root, yaml?.root, nodeAt(yaml?.root, 'execution'), nodeAt(yaml?.root, 'context')]
  const find = (key: string): Node | undefined => maps.find((map) => nodeAt(map, key))
  const get = (key: string): string => textAt(find(key), key)

  const reports = new Reports(file.path, false)
  const graders = [
    ...childrenOf(nodeAt(yaml?.root, 'graders')).map(({ node: root }) => ({
      root,
      body: '',
      name: textAt(root, 'name'),
    })),
    ...parts.map((part) => ({ ...part, name: posix.basename(part.path, '.md') })),
  ]
  const meanings = graders.map(({ root, body, name }): Meaning => {
    const meaning = meaningOf(root, body.trim(), file.skillName)
    if ('isUnjudged' in meaning)
      reports.note(1, `The grader \`${name}\` cannot be judged here, so it is an item for you to tick.`)
    return meaning
  })
  const expects = new Set(meanings.flatMap((meaning) => ('expect' in meaning ? [meaning.expect] : [])))
  if (file.isShared && expects.size === 0) return null
  if (expects.size > 1) reports.fault(1, 'The graders disagree about whether the skill should trigger. Correct one.')
  for (const key of NOT_USED.filter(find)) reports.notUsed({ key, line: 1 })

  const prompt = markdown?.body.trim() || get('prompt')
  if (!prompt)
    return withNoCases({ file: file.path, line: 1, message: 'This case was skipped: it has no prompt. Write one.' })
  const [expectedResult, timeout] = [get('expected_outcome'), Number(get('timeout_seconds'))]
  const written = meanings.flatMap((each) =>
    'kind' in each && each.value !== expectedResult ? [{ kind: each.kind, value: each.value }] : [],
  )
  const [expect = 'unspecified'] = expects.size === 1 ? expects : []
  const fields: CaseFields = {
    ...{ ...NO_FIELDS, prompt, expect, expectedResult, title: get('description') },
    tags: childrenOf(nodeAt(find('tags'), 'tags')).flatMap(({ node }) => (node.kind === 'leaf' && node.text) || []),
    timeout: timeout > 0 && timeout <= LIMITS.longestTurnSeconds ? timeout : null,
    expectations: EXPECTATION_KINDS.flatMap((kind) => written.filter((each) => each.kind === kind)),
  }
  const line = markdown
    ? file.text.slice(0, file.text.lastIndexOf(prompt)).split('\n').length
    : (nodeAt(find('prompt'), 'prompt')?.line ?? 1)
  const each = caseOf(fields, {
    id: get('name') || posix.basename(folder),
    golden: false,
    source: { file: file.path, line },
  })
  return {
    ...{ cases: [each], problems: reports.all(), move: () => null },
    replace: (_, after) => withFields(markdown, yaml, fieldsOf(each), after),
    remove: () => Object.fromEntries([markdown, yaml, ...parts].flatMap((part) => (part ? [[part.path, null]] : []))),
  }
}

/** A case folder of `claude plugin eval`, by its `prompt.md` or else its `case.yaml`. Null if it is another skill's. */
export function readPluginEval(file: CaseFile, files: Folder): CaseDocument | null {
  try {
    return readFolder(file, files)
  } catch (error) {
    if (!(error instanceof Broken)) throw error
    return withNoCases({ file: error.path, line: error.line, message: `This case was skipped. ${error.message}` })
  }
}
