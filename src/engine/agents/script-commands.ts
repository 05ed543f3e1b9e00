import { dirname, extname } from 'node:path'
import { pathFrom, slashed } from '../paths'
import type { StagedSkill } from './agent'

const NODE = ['node', 'bun']
const TYPESCRIPT = [...NODE, 'npx tsx', 'npx -y bun', 'deno run']
const INTERPRETERS: Readonly<Record<string, readonly string[]>> = {
  ...{ '.py': ['python', 'python3', 'uv run'], '.sh': ['sh', 'bash'], '.bash': ['bash'], '.zsh': ['zsh'] },
  ...{ '.js': NODE, '.mjs': NODE, '.cjs': NODE, '.ts': TYPESCRIPT, '.mts': TYPESCRIPT },
  ...{ '.rb': ['ruby'], '.pl': ['perl'], '.php': ['php'], '.ps1': ['pwsh'] },
}
/** For finding the way about the workspace. */
const LOOKING = ['cd', 'ls', 'pwd']
/** Each script takes a dozen rules or more, and some agents get them through the environment. */
const MOST_SCRIPTS = 60
/** Each agent gives one of these a meaning in its rules. */
const NOT_LITERAL = /[*?()\\"']/

export function isScript(path: string, isExecutable: boolean): boolean {
  return isExecutable || Object.hasOwn(INTERPRETERS, extname(path))
}

/** How a command may begin in a headless attempt: each way in which a model would run one of the staged scripts. */
export function scriptCommands({ scripts, workspace, folder }: StagedSkill): string[] {
  const commands = scripts
    .map(slashed)
    .filter((script) => !NOT_LITERAL.test(script))
    .slice(0, MOST_SCRIPTS)
    .flatMap((script) => {
      const inSkill = pathFrom(dirname(folder), script).split('/').slice(1).join('/')
      const paths = [script, `"${script}"`, `'${script}'`, pathFrom(workspace, script), inSkill, `./${inSkill}`]
      const runners = ['', ...(INTERPRETERS[extname(script)] ?? []).map((interpreter) => `${interpreter} `)]
      return runners.flatMap((runner) => paths.map((path) => runner + path))
    })
  return [...LOOKING, ...commands]
}
