import { existsSync } from 'node:fs'
import { basename, dirname, join, posix } from 'node:path'
import type { CaseFileSettings } from '../../domain/model/case'
import { ancestorsOf, isInside, pathFrom } from '../paths'
import { SKILL_FILE } from '../skills/discovery'
import { isExport } from '../skills/exports'
import { CASE_FOLDER, GOLDEN_FILE, MANUAL_CASES, OWN_YAML } from './file-names'
import { type Candidate } from './format'
import { isMeant, isUnsupported, isWorthTrying, PROMPT_FILE } from './formats'
import { once } from '../files/read-once'
import {
  entriesIn,
  EVAL_FOLDER,
  isForNamesake,
  plainName,
  sharedPlacesOf,
  TEST_FOLDER,
  type Entry,
} from './shared-places'

/** `use-cases`, `showcase`, `case-studies` and `retrieval` are not. */
const NAMED_FOR_CASES =
  /(?<!(use|show|upper|lower|business|legal)[ _-]?)case(?![ _-]?(stud|law))|(?<![a-z])eval|trigger|promptfoo|test[ _-]?(prompts|queries)|(?<!使)用例|测试/i
const HOLDS_CASES = /\/(tasks|cases|scenarios|tests|triggers?|datasets?)$/
/** These files count only if they name the skill, even when the repository has only one. */
const NAMES_A_SKILL = /\w\.prompts\.\w+$|^docs?\//
const IN_TESTS = /^test(s|ing)?\//
/** A folder of prompts that tell several skills apart. */
const ABOUT_ROUTING = /(^|[_-])(boundar(y|ies)|routing|trigger(s|ing)?|activation|invocation)($|[_-])/i
const DEEPEST = 4

function candidateOf(path: string, isAmongEvals: boolean): Candidate[] {
  if (isMeant(path)) return [{ path, standing: 'meant' }]
  const isLikely = isAmongEvals || PROMPT_FILE.test(path) || NAMED_FOR_CASES.test(posix.basename(path))
  if (!isWorthTrying(path, isLikely) && !(isLikely && isUnsupported(path))) return []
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
  // A skill among tests is a fixture.
  if (depth > 0 && entries.some(({ name }) => name === SKILL_FILE)) return []
  const isAmongEvals = isEvals && (depth === 0 || HOLDS_CASES.test(path))
  const hasSuite = entries.some(({ name }) => /^(eval|promptfooconfig)\.ya?ml$/.test(name))
  return entries.flatMap((entry) => {
    const inner = posix.join(path, entry.name)
    if (!entry.isDirectory()) return candidateOf(inner, isAmongEvals)
    if (isEvals) return depth < DEEPEST ? candidatesIn(root, inner, true, depth + 1) : []
    const isOfEvals =
      EVAL_FOLDER.test(entry.name) || (path !== '' && /^(promptfoo|triggers?|scenarios|prompts)$/.test(entry.name))
    if (isOfEvals || (hasSuite && entry.name === 'tasks')) return candidatesIn(root, inner, true)
    const isOfTests =
      path === '' ? TEST_FOLDER.test(entry.name) || /^benchmarks?$/.test(entry.name) : entry.name === 'cases'
    return isOfTests ? candidatesIn(root, inner, false) : []
  })
}

/** A folder that is only for testing one skill may keep a set of prompts in a subfolder of any name. */
function candidatesOfOneSkill(root: string, path: string, isEvals: boolean): Candidate[] {
  const setsIn = (folder: string): Candidate[] => {
    const entries = entriesIn(join(root, folder))
    if (entries.some(({ name }) => name === SKILL_FILE)) return []
    return entries
      .filter(({ name }) => NAMED_FOR_CASES.test(name) && /\.(jsonl?|ya?ml|csv)$/i.test(name))
      .flatMap(({ name }) => candidateOf(posix.join(folder, name), false))
  }
  const entries = entriesIn(join(root, path))
  const subfolders = isEvals ? [] : entries.filter((entry) => entry.isDirectory())
  return [
    ...candidatesIn(root, path, isEvals, 0, entries),
    ...subfolders.flatMap(({ name }) => setsIn(posix.join(path, name))),
  ]
}

/** In a repository's or a plugin's own folders, a path or a file has to name the skill, unless it is the only one. */
function sharedCandidates(folder: string, skillName: string, root: string): Candidate[] {
  const { named, unnamed, onlySkill, skillNames } = sharedPlacesOf(root)
  const [up, down] = [pathFrom(folder, root), pathFrom(root, folder)]
  const isInEvals = ({ path }: Entry): boolean =>
    dirname(path)
      .split('/')
      .some((name) => EVAL_FOLDER.test(name))
  const inEntry = (entry: Entry): Candidate[] =>
    entry.isFolder
      ? candidatesOfOneSkill(root, entry.path, isInEvals(entry))
      : candidateOf(entry.path, isInEvals(entry) || IN_TESTS.test(entry.path))
  const own = [...new Set([skillName, basename(folder)].map(plainName))]
    .flatMap((name) => named.get(name) ?? [])
    .filter((entry) => !existsSync(join(root, entry.path, SKILL_FILE)) && !isForNamesake(entry, root, down))
    .flatMap((entry) =>
      inEntry(entry).map((each) => (entry.isPrefixed ? { ...each, isShared: true, isAlone: true } : each)),
    )
  const rest = once(`candidates ${root}`, () => {
    const isNamed = ({ path, isFolder }: Entry): boolean =>
      !isFolder && path.includes('/') && NAMED_FOR_CASES.test(posix.basename(path)) && !path.endsWith('.md')
    const withCases = new Set(unnamed.filter(isNamed).map(({ path }) => dirname(path)))
    const mayHaveCases = (folder: string): boolean =>
      withCases.has(folder) || (IN_TESTS.test(folder) && ABOUT_ROUTING.test(posix.basename(folder)))
    return unnamed.flatMap((entry) => {
      const depth = entry.path.split('/').length
      const isNear = depth === 2 && (isInEvals(entry) || IN_TESTS.test(entry.path))
      if (!entry.isFolder)
        return candidateOf(entry.path, isNear && isInEvals(entry)).filter(
          ({ standing }) => isNear || standing !== 'possible' || mayHaveCases(dirname(entry.path)),
        )
      if (isNear && EVAL_FOLDER.test(posix.basename(entry.path))) return candidatesIn(root, entry.path, true)
      return isNear && isInEvals(entry) ? candidatesIn(root, entry.path, true, 1) : []
    })
  })
  const shared = rest.map((each) => ({
    ...each,
    isShared: true,
    neighbours: skillNames,
    isAlone: onlySkill === folder && !NAMES_A_SKILL.test(each.path),
  }))
  return [...own, ...shared].map((each) => ({ ...each, path: `${up}/${each.path}` }))
}

/** The plugin that it is in, the folder that holds its `skills`, and its repository. */
function rootsAbove(folder: string, repository: string | null): string[] {
  const above = ancestorsOf(dirname(folder), repository ?? undefined).slice(0, repository ? undefined : 3)
  const isRoot = (each: string): boolean =>
    each === repository ||
    (repository !== null && each === dirname(dirname(folder)) && basename(dirname(folder)) === 'skills') ||
    once(`plugin ${each}`, () => ['.claude-plugin', '.codex-plugin'].some((name) => existsSync(join(each, name))))
  return folder === repository ? [] : above.filter(isRoot)
}

/** Those outside the skill's folder. None is opened. */
export function candidatesAround(folder: string, skillName: string, repository: string | null): Candidate[] {
  const workspace = `../${basename(folder)}-workspace`
  return [
    ...(existsSync(join(folder, workspace)) ? candidatesOfOneSkill(folder, workspace, false) : []),
    ...rootsAbove(folder, repository).flatMap((root) => sharedCandidates(folder, skillName, root)),
  ]
}

/** Where a skill's cases may be. Skillwalk's own formats come first, so that a case there is the original and the others are copies. */
export function findCandidates(
  folder: string,
  skillName: string,
  repository: string | null,
  settings: CaseFileSettings,
): Candidate[] {
  const found = [...candidatesIn(folder, '', false), ...candidatesAround(folder, skillName, repository)]
  // The same file may be found by its path, and again among the rest.
  const byPath = new Map(found.toReversed().map((each) => [each.path, each]))
  const pointed = Object.entries(settings).flatMap(([path, fields]): Candidate[] =>
    fields && isInside(join(folder, path), repository ?? rootsAbove(folder, null).at(-1) ?? folder)
      ? [{ path, standing: 'meant', pointed: fields }]
      : [],
  )
  const all = [...found.filter((each) => byPath.get(each.path) === each && !(each.path in settings)), ...pointed]
  // An earlier file keeps an id that two of them use.
  const rank = ({ path, standing }: Candidate): number =>
    [OWN_YAML, MANUAL_CASES, /^evals\/evals\.json$/, /(^|\/)evals\.json$/].findIndex((name) => name.test(path)) + 1 ||
    (GOLDEN_FILE.test(path) ? 8 : CASE_FOLDER.test(path) ? 7 : standing === 'meant' ? 5 : 6)
  const isOurs = ({ path }: Candidate): boolean =>
    !once(`export ${join(folder, path)}`, () => isExport(join(folder, path)))
  return all.filter(isOurs).sort((a, b) => rank(a) - rank(b))
}
