import { posix } from 'node:path'
import { fieldsOf, NO_FIELDS } from '../../../../domain/judge/case-fields'
import { EXPECTATION_KINDS } from '../../../../domain/model/expectation'
import { LIMITS } from '../../../../domain/model/limits'
import { resultToRead, withRemarkApart } from '../../../../domain/model/remark'
import { BOUNDARY_TAG } from '../../../../domain/model/stated'
import { phrase } from '../../../../messages/phrase'
import {
  caseOf,
  relabelled,
  withForeign,
  withNoCases,
  type CaseDocument,
  type CaseFile,
  type Folder,
  type Unlabelled,
} from '../../format'
import { Reports } from '../../reports'
import { childrenOf, nodeAt, textAt, type Node } from '../../tree'
import { preparingKeys, withUnprepared } from '../../unprepared'
import { withFields, type Grader } from './edit'
import { GATED_TOOLS, meaningOf, TOOLS } from './graders'
import { Broken, partAt } from './part'

/** They change the run, and Skillwalk has its own choices for that. */
const NOT_USED = ['model', 'append_system_prompt', 'env', 'scaffold_script', 'history_file', 'add_dirs']
const USED =
  /^(name|description|tags|prompt|expected_outcome|timeout_seconds|schema_version|execution|context|graders)$/

/** Writing a case out gives it these tools again. */
const isUsed = (key: string, node: Node): boolean =>
  USED.test(key) ||
  (key === 'allowed_tools' &&
    childrenOf(node).every(
      (tool) => tool.node.kind === 'leaf' && [...TOOLS, ...GATED_TOOLS].includes(tool.node.text ?? ''),
    ))

function readFolder(file: CaseFile, files: Folder): CaseDocument | null {
  const folder = posix.dirname(file.path)
  const [markdown, yaml] = ['prompt.md', 'case.yaml'].map((name) => partAt(files, `${folder}/${name}`))
  const graderFiles = files.namesIn(`${folder}/graders`).filter((name) => name.endsWith('.md'))
  const parts = graderFiles.flatMap((name) => partAt(files, `${folder}/graders/${name}`) ?? [])
  const maps = [markdown?.root, yaml?.root, nodeAt(yaml?.root, 'execution'), nodeAt(yaml?.root, 'context')]
  const find = (key: string): Node | undefined => maps.find((map) => nodeAt(map, key))
  const get = (key: string): string => textAt(find(key), key)

  const reports = new Reports(file.path, false)
  const placed = [
    ...(yaml
      ? childrenOf(nodeAt(yaml.root, 'graders')).map(({ node: root }, index) => ({
          part: yaml,
          at: ['graders', index],
          root,
        }))
      : []),
    ...parts.map((part) => ({ part, at: [], root: part.root })),
  ]
  const graders = placed.map(({ part, at, root }): Grader => {
    const meaning = meaningOf(root, part.body.trim(), file.skillName)
    const name = part === yaml ? textAt(root, 'name') : posix.basename(part.path, '.md')
    if ('isUnjudged' in meaning) reports.note(1, phrase('case-file.unjudged-grader', { name }))
    return { part, at, root, meaning }
  })
  const meanings = graders.map(({ meaning }) => meaning)
  const expects = new Set(meanings.flatMap((meaning) => ('expect' in meaning ? [meaning.expect] : [])))
  const isAnothers = meanings.some((each) => 'kind' in each && each.kind === 'skill_triggered')
  if (file.isShared && expects.size === 0 && (!file.isAlone || isAnothers)) return null
  if (expects.size > 1) reports.fault(1, phrase('case-file.graders-disagree'))
  const script = posix.join(folder, get('scaffold_script'))
  const hasScaffold = get('scaffold_script') !== '' && files.has(script)
  const isTaken = (key: string): boolean => hasScaffold && key === 'scaffold_script'
  for (const key of NOT_USED.filter((each) => find(each) && !isTaken(each))) reports.notUsed({ key, line: 1 })

  const prompt = markdown?.body.trim() || get('prompt')
  if (!prompt) return withNoCases({ file: file.path, line: 1, message: phrase('case-file.no-prompt') })
  const [expectedResult, timeout] = [get('expected_outcome'), Number(get('timeout_seconds'))]
  // Writing a case out gives it a grader for what the tester would tick.
  const repeated = [expectedResult, resultToRead({ prompt, expectedResult, expect: 'unspecified' })]
  const written = meanings.flatMap((each) =>
    'kind' in each && !repeated.includes(each.value) ? [{ kind: each.kind, value: each.value }] : [],
  )
  const tags = childrenOf(nodeAt(find('tags'), 'tags')).flatMap(({ node }) => (node.kind === 'leaf' && node.text) || [])
  const isBoundary = expects.size === 0 && tags.includes(BOUNDARY_TAG)
  const [expect = null] = isBoundary || expects.size > 1 ? (['unspecified'] as const) : expects
  const fields: Unlabelled = {
    ...{ ...NO_FIELDS, prompt, expect, expectedResult, title: get('description') },
    tags: tags.filter((tag) => !isBoundary || tag !== BOUNDARY_TAG),
    workspace: hasScaffold ? { setup: { script, files: folder } } : null,
    timeout: timeout > 0 && timeout <= LIMITS.longestTurnSeconds ? timeout : null,
    expectations: EXPECTATION_KINDS.flatMap((kind) => written.filter((each) => each.kind === kind)),
  }
  const line = markdown
    ? file.text.slice(0, file.text.lastIndexOf(prompt)).split('\n').length
    : (nodeAt(find('prompt'), 'prompt')?.line ?? 1)
  const each = caseOf(
    withRemarkApart(fields, file.skillName),
    {
      id: get('name') || posix.basename(folder),
      golden: false,
      source: { file: file.path, line },
    },
    file.skillName,
  )
  const names = [
    ...maps
      .flatMap(childrenOf)
      .filter(({ key, node }) => !isUsed(key, node) && !isTaken(key))
      .map(({ key }) => key),
    ...graders.flatMap(({ root }) => (nodeAt(root, 'weight') ? ['graders[].weight'] : [])),
  ]
  const prepared = withUnprepared(
    each,
    preparingKeys(maps.flatMap(childrenOf)).filter((key) => !isTaken(key)),
    reports,
  )
  const whole = { markdown, yaml, graders, skillName: file.skillName, has: (path: string) => files.has(path) }
  return {
    ...{ cases: [withForeign(prepared, { names })], problems: reports.all(), move: () => null },
    replace: (_, after) => withFields(whole, fieldsOf(each), after, false),
    relabel: (_, label) => withFields(whole, fieldsOf(each), relabelled(each, label), true),
    remove: () => Object.fromEntries([markdown, yaml, ...parts].flatMap((part) => (part ? [[part.path, null]] : []))),
  }
}

/** A case folder of `claude plugin eval`, by its `prompt.md` or else its `case.yaml`. Null if it is another skill's. */
export function readPluginEval(file: CaseFile, files: Folder): CaseDocument | null {
  try {
    return readFolder(file, files)
  } catch (error) {
    if (!(error instanceof Broken)) throw error
    return withNoCases({
      file: error.path,
      line: error.line,
      message: phrase('case-file.case-skipped', { fault: error.fault }),
    })
  }
}
