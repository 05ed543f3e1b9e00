// The folders in which a repository or a plugin keeps the cases of all its skills.
import { existsSync, readdirSync, type Dirent } from 'node:fs'
import { basename, dirname, join, posix } from 'node:path'
import { once } from '../files/read-once'
import { SKILL_FILE } from '../skills/discovery'

const NOT_CASES =
  /^(\.|~\$|(results|mocks|files|fixtures?|graders|outputs|node_modules|__pycache__|iteration-[^.]*)$|(package(-lock)?|benchmark|feedback|grading|timing)\.json$)/i
export const EVAL_FOLDER = /^(evals?|evaluations?)$/i
export const TEST_FOLDER = /^tests?$/
const PLACE = /^(docs?|benchmarks?|testing)$|(^|[_-])(evals?|evaluations?|tests?|workspace)$/i
/** Prefixes and suffixes around a skill's name in the name of its case file or folder. */
const ABOUT_CASES =
  /^(evals?|tests?|cases?|triggers?|prompts|queries)-|(-(evals?|evaluations?|tests?|cases?|trigger(s|ing)?|prompts|queries|scenarios|set))+$/g
const DEEPEST = 4
const MOST_FOLDERS = 2000

export function entriesIn(folder: string, hasIterations = false): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true })
      .filter(({ name }) => !NOT_CASES.test(name) || (hasIterations && name.startsWith('iteration-')))
      .sort((a, b) => (a.name < b.name ? -1 : 1))
  } catch {
    // The checks report a folder that cannot be read.
    return []
  }
}

/** A file or a folder, by its path from the root. */
export interface Entry {
  readonly path: string
  readonly isFolder: boolean
  /** Its name only begins with the skill's, as `tides-pressure` does. */
  readonly isPrefixed?: boolean
}

export interface SharedPlaces {
  /** By the name of the skill that each would be for. */
  readonly named: ReadonlyMap<string, readonly Entry[]>
  /** Those that are not named for one of its skills, and lie in no folder that is. */
  readonly unnamed: readonly Entry[]
  readonly skillNames: ReadonlySet<string>
  /** The folder of its skill, if it has only one. */
  readonly onlySkill: string | undefined
}

export const plainName = (name: string): string => name.toLowerCase().replaceAll('_', '-')

function namesOf({ path, isFolder }: Entry): string[] {
  const whole = plainName(posix.basename(path))
  const stem = whole.split('.')[0] ?? ''
  return [...new Set([isFolder ? whole : stem, stem, stem.replace(ABOUT_CASES, '')])]
}

/** The skills in a root, and in the folders where plugins and agents keep theirs. */
function skillsOf(root: string): string[] {
  const within = (folder: string, depth: number): string[] =>
    entriesIn(folder).flatMap((entry) => {
      const inner = join(folder, entry.name)
      if (entry.isFile() || EVAL_FOLDER.test(entry.name) || TEST_FOLDER.test(entry.name)) return []
      if (existsSync(join(inner, SKILL_FILE))) return [inner]
      const isEntered =
        /^(skills|plugins?)$/.test(entry.name) || (depth > 0 ? depth < DEEPEST : existsSync(join(inner, 'skills')))
      return isEntered ? within(inner, depth + 1) : []
    })
  return within(root, 0)
}

export function sharedPlacesOf(root: string): SharedPlaces {
  return once(`places ${root}`, () => {
    const all: Entry[] = []
    const queue = ['']
    // Nearest first, so that a huge tree of a project's own tests costs no more than its first folders.
    for (const folder of queue) {
      const entries = entriesIn(join(root, folder), /workspace$/.test(folder))
      // A skill's cases are its own, and one among tests is a fixture.
      if (folder && entries.some(({ name }) => name === SKILL_FILE)) continue
      for (const entry of entries) {
        const each = { path: posix.join(folder, entry.name), isFolder: entry.isDirectory() }
        const isPlace = folder !== '' || PLACE.test(entry.name)
        if (each.isFolder ? folder !== '' : /\.(jsonl?|ndjson|ya?ml|[ct]sv|xlsx|md|txt)$/i.test(entry.name))
          all.push(each)
        if (each.isFolder && isPlace && each.path.split('/').length <= DEEPEST && queue.length < MOST_FOLDERS)
          queue.push(each.path)
      }
    }
    const mayHoldCases = all.some(({ path }) => /\/|case|eval|trigger|promptfoo|用例/i.test(path))
    const skills = mayHoldCases ? skillsOf(root) : []
    const taken = new Set(skills.map((folder) => plainName(basename(folder))))
    const ownersOf = (entry: Entry): (Entry & { name: string })[] => {
      const names = namesOf(entry)
      const words = names.some((name) => taken.has(name)) ? [] : (names[0]?.split('-') ?? [])
      const prefix = words.map((_, count) => words.slice(0, count).join('-')).findLast((name) => taken.has(name))
      return [
        ...names.map((name) => ({ name, ...entry })),
        ...(prefix ? [{ name: prefix, ...entry, isPrefixed: true }] : []),
      ]
    }
    const owned = all.flatMap(ownersOf)
    const named = Map.groupBy(owned, ({ name }) => name)
    const claimed = new Set(owned.flatMap(({ name, path, isPrefixed }) => (taken.has(name) && !isPrefixed ? path : [])))
    const isUnnamed = ({ path }: Entry): boolean =>
      path === '.' || (!claimed.has(path) && isUnnamed({ path: posix.dirname(path), isFolder: true }))
    return {
      named,
      skillNames: taken,
      unnamed: all.filter(isUnnamed),
      onlySkill: skills.length === 1 ? skills[0] : undefined,
    }
  })
}

/** `tests/glass/kiln` is not for `plugins/pottery/skills/kiln` if `plugins/glass` has a skill of that name too. */
export function isForNamesake({ path }: Entry, root: string, fromRoot: string): boolean {
  const own = fromRoot.split('/')
  const groups = dirname(path)
    .split('/')
    .slice(1)
    .filter((group) => !own.includes(group))
  return groups.some((group) =>
    own.slice(0, -1).some((_, at) => existsSync(join(root, ...own.with(at, group), SKILL_FILE))),
  )
}
