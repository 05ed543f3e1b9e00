import { extname, posix } from 'node:path'
import type { StagedSkill } from './agent'

const NODE = ['node', 'bun']
// Not translated: commands.
const TYPESCRIPT = [...NODE, 'npx tsx', 'npx -y bun', 'deno run']
// Not translated: commands.
const INTERPRETERS: Readonly<Record<string, readonly string[]>> = {
  ...{ '.py': ['python', 'python3', 'uv run'], '.sh': ['sh', 'bash'], '.bash': ['bash'], '.zsh': ['zsh'] },
  ...{ '.js': NODE, '.mjs': NODE, '.cjs': NODE, '.ts': TYPESCRIPT, '.mts': TYPESCRIPT },
  ...{ '.rb': ['ruby'], '.pl': ['perl'], '.php': ['php'], '.ps1': ['pwsh'] },
}
const WINDOWS_INTERPRETERS: Readonly<Record<string, readonly string[]>> = {
  '.py': ['py', 'py -3'],
  '.ps1': ['pwsh', 'powershell'].flatMap((shell) =>
    ['', ' -NoProfile', ' -ExecutionPolicy Bypass', ' -NoProfile -ExecutionPolicy Bypass'].map(
      (options) => `${shell}${options} -File`,
    ),
  ),
  ...{ '.cmd': ['cmd /c'], '.bat': ['cmd /c'] },
}
/** For finding the way about the workspace. */
const LOOKING = ['cd', 'ls', 'pwd']
/** Each script takes a dozen rules or more, and some agents get them through the environment. */
const MOST_SCRIPTS = 60
/** Each agent gives one of these a meaning in its rules. */
const NOT_LITERAL = /[*?()\\"']/
/**
 * With these, bash runs a command from within an argument, and some agents' rules do not see it: a substitution that is
 * split over two lines, and a variable that is expanded as a prompt.
 */
export const HIDING = ['$\\\n', '@P}']
const DRIVE = /^([a-z]):/i

export function isScript(path: string, isExecutable: boolean): boolean {
  return isExecutable || [INTERPRETERS, WINDOWS_INTERPRETERS].some((table) => Object.hasOwn(table, extname(path)))
}

/** A staged script, with forward slashes: its skill's folder, and its path from there and from the workspace. */
type Script = Readonly<Record<'folder' | 'inSkill' | 'inWorkspace', string>>

function scriptsOf({ scripts, workspace, folder }: StagedSkill): Script[] {
  const forward = (path: string): string => (DRIVE.test(workspace) ? path.replaceAll('\\', '/') : path)
  const skills = posix.dirname(forward(folder))
  return scripts
    .map(forward)
    .map((path) => {
      const [name, ...rest] = path.slice(skills.length + 1).split('/')
      return { folder: `${skills}/${name}`, inSkill: rest.join('/'), inWorkspace: path.slice(workspace.length + 1) }
    })
    .filter(({ inWorkspace }) => !NOT_LITERAL.test(inWorkspace))
    .slice(0, MOST_SCRIPTS)
}

const quoted = (path: string): string[] => [path, `"${path}"`, `'${path}'`]

function runs(paths: readonly string[], { inSkill }: Script, { workspace }: StagedSkill): string[] {
  const tables = DRIVE.test(workspace) ? [INTERPRETERS, WINDOWS_INTERPRETERS] : [INTERPRETERS]
  const runners = ['', ...tables.flatMap((table) => table[extname(inSkill)] ?? []).map((runner) => `${runner} `)]
  return runners.flatMap((runner) => paths.map((path) => runner + path))
}

/** Each way in which a model would run one of the staged scripts. */
export function scriptRuns(skill: StagedSkill): string[] {
  return scriptsOf(skill).flatMap((script) => {
    const { folder, inSkill, inWorkspace } = script
    const whole = NOT_LITERAL.test(folder) ? [] : quoted(`${folder}/${inSkill}`)
    return runs([...whole, inWorkspace, inSkill, `./${inSkill}`], script, skill)
  })
}

/** How a command may begin in a headless attempt. */
export function scriptCommands(skill: StagedSkill): string[] {
  return [...LOOKING, ...scriptRuns(skill)]
}

/** The further ways on Windows, for an agent whose rules take a backslash as it stands. Elsewhere there are none. */
export function windowsCommands(skill: StagedSkill): string[] {
  if (!DRIVE.test(skill.workspace)) return []
  const back = (path: string): string => path.replaceAll('/', '\\')
  return scriptsOf(skill).flatMap((script) => {
    const { folder, inSkill, inWorkspace } = script
    const inGitBash = folder.replace(DRIVE, (_, drive: string) => `/${drive.toLowerCase()}`)
    // A model is told the folder with backslashes, and joins it to the path that the instructions give.
    const whole = [back(`${folder}/${inSkill}`), `${back(folder)}/${inSkill}`, `${inGitBash}/${inSkill}`]
    const relative = [inWorkspace, inSkill].flatMap((path) => [back(path), back(`./${path}`)])
    return runs([...whole, ...relative].flatMap(quoted), script, skill)
  })
}
