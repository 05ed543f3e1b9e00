import { existsSync, readdirSync, type Dirent } from 'node:fs'
import { basename, dirname, join, posix } from 'node:path'
import { pathFrom } from '../paths'
import { isExport } from '../skills/exports'
import { CASE_FOLDER, GOLDEN_FILE, MANUAL_CASES, OWN_YAML, type Candidate } from './format'
import { isMeant, isUnsupported, isWorthTrying } from './formats'

/** `use-cases`, `showcase`, `case-studies` and `retrieval` are not. */
const NAMED_FOR_CASES =
  /(?<!(use|show|upper|lower|business|legal)[ _-]?)case(?![ _-]?(stud|law))|(?<![a-z])eval|trigger|(?<!使)用例|测试/i
const EVAL_FOLDER = /^(evals?|evaluations)$/i
const NOT_CASES =
  /^(\.|(results|mocks|files|fixtures|graders|outputs|node_modules|iteration-.*)$|(package(-lock)?|benchmark|feedback|grading|timing)\.json$)/i
const DEEPEST = 4

function entriesIn(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true })
      .filter(({ name }) => !NOT_CASES.test(name))
      .sort((a, b) => (a.name < b.name ? -1 : 1))
  } catch {
    // The checks report a folder that cannot be read.
    return []
  }
}

function candidateOf(path: string, isAmongEvals: boolean): Candidate[] {
  if (isMeant(path)) return [{ path, standing: 'meant' }]
  const isLikely = isAmongEvals || NAMED_FOR_CASES.test(posix.basename(path))
  if (!isWorthTrying(path) && !(isLikely && isUnsupported(path))) return []
  return [{ path, standing: isLikely ? 'likely' : 'possible' }]
}

/** The candidates in one folder. One of evals is entered further, for case folders and waza's tasks. */
function candidatesIn(
  root: string,
  path: string,
  isEvals: boolean,
  depth = 0,
  entries = entriesIn(join(root, path)),
): Candidate[] {
  const [own] = ['prompt.md', 'case.yaml'].filter((name) => entries.some((entry) => entry.name === name))
  if (own && isEvals && depth > 0) return [{ path: posix.join(path, own), standing: 'meant' }]
  const isAmongEvals = isEvals && (depth === 0 || /\/(tasks|cases)$/.test(path))
  return entries.flatMap((entry) => {
    const inner = posix.join(path, entry.name)
    if (!entry.isDirectory()) return candidateOf(inner, isAmongEvals)
    if (!isEvals && EVAL_FOLDER.test(entry.name) && /^tests?$/.test(path)) return candidatesIn(root, inner, true)
    return isEvals && depth < DEEPEST ? candidatesIn(root, inner, true, depth + 1) : []
  })
}

/** A repository's or a plugin's own folders of evals and tests, where a path or a file has to name the skill. */
function sharedCandidates(folder: string, skillName: string, above: string): Candidate[] {
  const names = [skillName, basename(folder)]
  const isPlugin = (): boolean => existsSync(join(above, '.claude-plugin'))
  return ['evals', 'tests'].flatMap((place) => {
    const path = pathFrom(folder, join(above, place))
    if (!existsSync(join(above, place))) return []
    return entriesIn(join(above, place)).flatMap((entry) => {
      const inner = `${path}/${entry.name}`
      if (names.includes(entry.name.split('.')[0] ?? '')) {
        return entry.isDirectory() ? candidatesIn(folder, inner, place === 'evals') : candidateOf(inner, true)
      }
      const isWalked =
        entry.isDirectory() && place === 'evals' && !existsSync(join(folder, '..', entry.name)) && isPlugin()
      const found = isWalked
        ? candidatesIn(folder, inner, true, 1)
        : entry.isDirectory()
          ? []
          : candidateOf(inner, false)
      return found.map((candidate) => ({ ...candidate, isShared: true }))
    })
  })
}

/** Where a skill's cases may be. Its own formats come first, so that a case there stands for its copies. */
export function findCandidates(folder: string, skillName: string, repository: string | null): Candidate[] {
  const entries = entriesIn(folder)
  const inner = entries.filter(({ name }) => /^tests?$/.test(name) || EVAL_FOLDER.test(name))
  const workspace = `../${basename(folder)}-workspace`
  const plugin = basename(dirname(folder)) === 'skills' ? dirname(dirname(folder)) : null
  const isOurs = (root: string | null): root is string =>
    root !== null && root !== folder && (root === repository || existsSync(join(root, '.claude-plugin')))
  const all = [
    ...candidatesIn(folder, '', false, 0, entries),
    ...inner.flatMap(({ name }) => candidatesIn(folder, name, EVAL_FOLDER.test(name))),
    ...(entries.some(({ name }) => name === 'eval.yaml') ? candidatesIn(folder, 'tasks', true) : []),
    ...(existsSync(join(folder, workspace))
      ? [...candidatesIn(folder, workspace, false), ...candidatesIn(folder, `${workspace}/evals`, true)]
      : []),
    ...[...new Set([plugin, repository])].filter(isOurs).flatMap((root) => sharedCandidates(folder, skillName, root)),
  ]
  // An earlier file keeps an id that two of them use.
  const rank = ({ path, standing }: Candidate): number =>
    [OWN_YAML, MANUAL_CASES, /^evals\/evals\.json$/, /(^|\/)evals\.json$/].findIndex((name) => name.test(path)) + 1 ||
    (GOLDEN_FILE.test(path) ? 8 : CASE_FOLDER.test(path) ? 7 : standing === 'meant' ? 5 : 6)
  return all.filter(({ path }) => !isExport(join(folder, path))).sort((a, b) => rank(a) - rank(b))
}
