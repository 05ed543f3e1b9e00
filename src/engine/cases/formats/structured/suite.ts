// What a file of settings gives to each of its cases: promptfoo's templates and `defaultTest`, and waza's graders.
import { posix } from 'node:path'
import { escaped } from '../../../../domain/judge/expectations/text'
import type { CaseFile, Folder } from '../../format'
import { fieldOf } from '../../keys'
import { nodeAt, parse, textAt, type Child, type Node } from '../../tree'

const SUITE_FILES = ['promptfooconfig.yaml', 'promptfooconfig.yml', 'promptfooconfig.json', 'eval.yaml', 'eval.yml']
const PLACEHOLDER = /\{\{\s*([\w-]+)\s*\}\}/g
const DEFAULTS = /^default_?(s|test)$/i
const FOR_ALL = /^(graders|assert|assertions|(global|common|shared|default)_?(graders|assertions|expectations))$/i

export interface Suite {
  readonly root: Node
  /** Of its file, from the skill's root. */
  readonly folder: string
}

export const isForAll = ({ key, node }: Child): boolean =>
  (node.kind === 'list' && FOR_ALL.test(key)) || (node.kind === 'map' && DEFAULTS.test(key))

/** The files that it names, in place of cases of its own. */
export function filesNamedIn(root: Node): Node[] {
  const lists = ['tests', 'tasks', 'tasks_from']
    .map((key) => nodeAt(root, key))
    .concat(nodeAt(nodeAt(root, 'cases'), 'files'))
  return lists
    .flatMap((node) => (node?.kind === 'list' ? node.children.map((item) => item.node) : (node ?? [])))
    .filter((node) => node.kind === 'leaf' && /^(file:\/\/|https?:\/\/|[^\s:]+\.\w+$)/.test(node.text ?? ''))
}

const globOf = (glob: string): RegExp =>
  new RegExp(`^${escaped(glob).replaceAll('\\*\\*\\/', '.*').replaceAll('\\*', '[^/]*')}$`)

/** A file's own settings, or those of a file beside or above it that keeps its cases elsewhere. */
export function suiteOf({ path }: CaseFile, root: Node, files: Folder | undefined): Suite {
  const folder = posix.dirname(path)
  if (!files || SUITE_FILES.includes(posix.basename(path))) return { root, folder }
  for (const above of [folder, posix.join(folder, '..')].slice(0, folder === '.' ? 1 : 2)) {
    const name = SUITE_FILES.find((each) => files.has(posix.join(above, each)))
    const suite = name && parse(files.read(posix.join(above, name)), name.endsWith('json') ? 'json' : 'yaml')
    const isNamed = (node: Node): boolean =>
      node.kind === 'leaf' && globOf(posix.join(above, node.text?.replace('file://', '') ?? '')).test(path)
    if (suite && 'kind' in suite && filesNamedIn(suite).some(isNamed)) return { root: suite, folder: above }
  }
  return { root, folder }
}

/** As maps with the keys of a case. */
export function defaultsOf({ root }: Suite): Node[] {
  if (root.kind !== 'map') return []
  return root.children
    .filter(isForAll)
    .map((child) =>
      child.node.kind === 'map' ? child.node : { ...root, children: [{ ...child, means: 'checklist' }] },
    )
}

/** promptfoo's prompts that are plain text with plain placeholders. */
export function templatesOf({ root, folder }: Suite, files: Folder | undefined): string[] {
  const prompts = nodeAt(root, 'tests') && nodeAt(root, 'prompts')
  const items = prompts?.kind === 'list' ? prompts.children.map(({ node }) => node) : prompts ? [prompts] : []
  return items.flatMap((node) => {
    const written = node.kind === 'leaf' ? (node.text ?? '') : textAt(node, 'raw') || textAt(node, 'id')
    const [, name] = /^(?:file:\/\/)?(?:\.\/)?((?:\w[\w.-]*\/)*\w[\w.-]*\.(?:txt|md))$/.exec(written) ?? []
    const path = name && posix.join(folder, name)
    const text = path ? (files?.has(path) && !/SKILL\.md$/.test(path) ? files.read(path) : '') : written
    return !text.trim() || /^file:\/\/|^\s*\[\s*\{|\{\{|\{%/.test(text.replace(PLACEHOLDER, '')) ? [] : [text.trim()]
  })
}

/** A test with its prompt filled in. A template that needs a file, as one with the skill's own text does, is passed over. */
export function withTemplate(test: Node, template: string | undefined, defaults: readonly Node[]): Node {
  if (
    test.kind !== 'map' ||
    !template ||
    test.children.some(({ key, means, isNest }) => (means ?? fieldOf(key)?.field) === 'prompt' || isNest)
  )
    return test
  const valueOf = (name: string): string =>
    [test, ...defaults].map((each) => textAt(nodeAt(each, 'vars'), name)).find(Boolean) ?? ''
  const names = [...template.matchAll(PLACEHOLDER)].map(([, name = '']) => name)
  if (names.some((name) => /^(file:\/\/|$)/.test(valueOf(name)))) return test
  const text = template.replace(PLACEHOLDER, (_, name: string) => valueOf(name))
  const isWhole = names.length === 1 && text === textAt(nodeAt(test, 'vars'), names[0] ?? '')
  const children = test.children.flatMap((child): Child[] => {
    if (child.key !== 'vars' || child.node.kind !== 'map') return [child]
    const own = child.node.children.flatMap((each): Child[] =>
      !names.includes(each.key) ? [each] : isWhole ? [{ ...each, means: 'prompt' }] : [],
    )
    return [{ ...child, node: { ...child.node, children: own } }]
  })
  const { start, line } = test
  const filled: Child = {
    key: '',
    means: 'prompt',
    start,
    end: start,
    line,
    node: { kind: 'leaf', text, start, end: start, line },
  }
  return { ...test, children: isWhole ? children : [...children, filled] }
}
