import { existsSync, readdirSync } from 'node:fs'
import { homedir } from 'node:os'
import { basename, dirname, join, relative, sep } from 'node:path'
import { once } from '../files/read-once'
import { ancestorsOf, isInside } from '../paths'
import { listSkillFiles, NEVER_ENTERED, type SkillFile } from '../skills/files'
import type { SkillSource } from '../skills/source'

const CONFIGURATION = [
  'conftest.py',
  'pytest.ini',
  '.pytest.ini',
  'pyproject.toml',
  'setup.cfg',
  'tox.ini',
  'package.json',
]
/** How far above a skill in no repository its tests are looked for. */
const LEVELS_WITHOUT_GIT = 2

export interface CopiedFile extends Pick<SkillFile, 'realPath' | 'bytes'> {
  /** From the layout's root. */
  readonly path: string
}

/** The part of a repository that a skill's tests need, so that a copy has everything where they expect it. */
export interface Layout {
  readonly root: string
  /** From the root. */
  readonly skill: string
  /** The repository's `tests/<skill>`, from the root. */
  readonly outsideTests: string | null
  readonly files: readonly CopiedFile[]
}

type Placed = Pick<SkillSource, 'folder' | 'name' | 'repository' | 'files'>

const namesOf = ({ folder, name }: Placed): string[] => [basename(folder), basename(folder).replaceAll('-', '_'), name]

/** Beside `tests/<skill>` lie what all skills' tests share: conftest.py, helpers and their data. */
const isShared = (name: string): boolean =>
  /^(_(?!_pycache)|helpers?$|utils$|common$|fixtures$)|^(?!test_).*\.(py|toml|ini|json|[cm]?js)$/.test(name)

const holds = (folder: string, name: string): boolean =>
  once(`holds ${folder} ${name}`, () => existsSync(join(folder, name)))

function testsIn(folder: string, skill: Placed): string | undefined {
  if (!holds(folder, 'tests')) return undefined
  return namesOf(skill)
    .map((each) => join(folder, 'tests', each))
    .find((path) => existsSync(path))
}

function nearFolders(folder: string): string[] {
  return ancestorsOf(folder)
    .slice(1, LEVELS_WITHOUT_GIT + 1)
    .filter((above) => once(`near ${above}`, () => !isInside(homedir(), above)))
}

/** Which paths around the skill its layout could come to hold, with the folders that lead to them. */
export function surroundingsOf(skill: SkillSource): { top: string; bearsOnTests: (path: string) => boolean } {
  const top = skill.repository ?? nearFolders(skill.folder).at(-1) ?? skill.folder
  const above = ancestorsOf(skill.folder, top).slice(1)
  const bearsOnTests = (path: string): boolean =>
    above.some((folder) => {
      const steps = relative(folder, path).split(sep)
      const [first = '', second] = steps
      if (second === undefined) return ['', 'tests', ...CONFIGURATION].includes(first)
      const isTests = first === 'tests' && (namesOf(skill).includes(second) || isShared(second))
      return isTests && !steps.some((step) => NEVER_ENTERED.has(step))
    })
  return { top, bearsOnTests }
}

export function layoutOf(skill: Placed): Layout {
  const { folder, repository } = skill
  const near = nearFolders(folder)
  const isProject = (above: string): boolean =>
    Boolean(testsIn(above, skill)) || ['conftest.py', 'pytest.ini'].some((name) => holds(above, name))
  const top = repository ?? near.findLast(isProject) ?? folder
  // The copy keeps the folder's own name even when the skill is the whole repository.
  const root = dirname(top)
  const above = ancestorsOf(folder, top).slice(1)
  const outsideTests = above.map((each) => testsIn(each, skill)).find(Boolean)

  const tree = (path: string, files = listSkillFiles(path, top).files): CopiedFile[] =>
    files.map((file) => ({ ...file, path: join(relative(root, path), file.path) }))
  /** The named files of one folder, and no others. */
  const loose = (path: string, isWanted: (name: string) => boolean): CopiedFile[] =>
    readdirSync(path, { withFileTypes: true })
      .filter((entry) => isWanted(entry.name) && !entry.isSymbolicLink())
      .flatMap((entry) => {
        const realPath = join(path, entry.name)
        return entry.isDirectory() ? tree(realPath) : [{ path: relative(root, realPath), realPath, bytes: 0 }]
      })
  // Listing a library's folder for each of its skills would take the square of their number.
  const shared = (tests: string): CopiedFile[] => once(`shared ${top} ${tests}`, () => loose(tests, isShared))
  const configuration = (path: string): CopiedFile[] =>
    once(`configuration ${top} ${path}`, () => loose(path, (name) => CONFIGURATION.includes(name)))
  const files = [
    ...tree(folder, skill.files),
    ...above.flatMap(configuration),
    ...(outsideTests ? [...tree(outsideTests), ...shared(dirname(outsideTests))] : []),
  ]
  return {
    root,
    skill: relative(root, folder),
    outsideTests: outsideTests ? relative(root, outsideTests) : null,
    files,
  }
}
