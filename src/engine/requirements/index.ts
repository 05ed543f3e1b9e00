import { existsSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { parseJson } from '../../domain/model/json'
import type { Requirement, RequirementResult } from '../../domain/model/requirement'
import type { ScriptAccess } from '../../domain/model/scripts'
import { words } from '../../messages/say'
import { spelt, type Environment } from '../process/environment'
import { ancestorsOf } from '../paths'
import { findProgram } from '../process/programs'
import { ask, toolchainOf, virtualEnvironmentOf, type Toolchain } from '../scripts/toolchain'
import type { SkillSource } from '../skills/source'
import { declaredRequirements } from './declared'

type Verdict = Pick<RequirementResult, 'status' | 'detail'>

/** A skill must not be able to name any program and have it run. Only these are asked for their version. */
const VERSION_FLAGS = new Map([
  ...'node npm npx pnpm yarn bun deno uv pip pip3 git gh jq curl bash ruby perl php cargo rustc docker pandoc make gcc'
    .split(' ')
    .map((name) => [name, '--version'] as const),
  ...Object.entries({ ffmpeg: '-version', ffprobe: '-version', java: '-version', go: 'version' }),
])

const missing = (detail: string): Verdict => ({ status: 'missing', detail })
const unknown = (detail: string): Verdict => ({ status: 'unknown', detail })

/** npm's ranges, and the forms of Python's that mean the same. */
async function compare(found: string, range: string): Promise<Verdict> {
  if (!range) return { status: 'met', detail: found }
  const { coerce, satisfies, validRange } = (await import('semver')).default
  const clauses = range
    .replace(/(\d)\+/, '$1 ')
    .split(',')
    .map((clause) => clause.trim())
  const written = clauses
    .filter((clause) => !clause.startsWith('!='))
    .map((clause) =>
      clause
        .replace(/^===?/, '')
        .replace(/^~=\s*(\d+)\.(\d+)$/, '>=$1.$2 <=$1')
        .replace(/^~=/, '~'),
    )
  const wanted = validRange((range.endsWith('+') ? '>=' : '') + written.join(' '))
  const version = coerce(found)
  if (!wanted || !version) return unknown(`${found} is installed, and could not be compared with ${range}.`)
  const isExcluded = clauses.some((clause) => clause.startsWith('!=') && satisfies(version, clause.slice(2)))
  return satisfies(version, wanted) && !isExcluded
    ? { status: 'met', detail: found }
    : missing(`${found} is installed.`)
}

async function pythonPackage({ name, range }: Requirement, toolchain: Toolchain): Promise<Verdict> {
  const python = await toolchain.python()
  const version = new Map(Object.entries(python?.packages ?? {})).get(name.toLowerCase().replace(/[-_.]+/g, '-'))
  if (version) return compare(version, range)
  return missing(python ? `It is not installed for ${python.path}.` : 'Python 3 was not found.')
}

async function program(requirement: Requirement, toolchain: Toolchain): Promise<Verdict> {
  const { range } = requirement
  const name = requirement.name.toLowerCase().replace(/^node\.?js$/, 'node')
  if (!/^\w[\w.+-]*$/.test(name)) return unknown('This is not a name with a version, such as `node >= 18`.')
  if (/^python3?$/.test(name)) {
    const python = await toolchain.python()
    return python ? compare(python.version, range) : missing('It is not on your PATH.')
  }
  const path = findProgram(name, toolchain.env) ?? findProgram(requirement.name, toolchain.env)
  if (!path) {
    // Authors list Python packages among their dependencies too.
    const asPackage = await pythonPackage(requirement, toolchain)
    return /^(It is not|Python 3)/.test(words(asPackage.detail))
      ? missing('It is not on your PATH, nor a Python package here.')
      : asPackage
  }
  if (!range) return { status: 'met', detail: path }
  const flag = VERSION_FLAGS.get(name)
  const version = flag && /\d+\.\d+(\.\d+)?/.exec((await ask(path, [flag], toolchain.env)) ?? '')?.[0]
  return version ? compare(version, range) : unknown(`It is at ${path}. Its version was not found out.`)
}

async function nodePackage({ name, range, file }: Requirement, folder: string): Promise<Verdict> {
  const manifest = ancestorsOf(join(folder, dirname(file)))
    .map((above) => join(above, 'node_modules', name, 'package.json'))
    .find((path) => existsSync(path))
  if (!manifest) return missing('It is not installed. Run `npm install` in the skill.')
  return compare(
    (parseJson(readFileSync(manifest, 'utf8')) as { version?: string } | undefined)?.version ?? 'A version',
    range,
  )
}

/** With no access it runs nothing of the skill's. Of a variable, only whether it is set is looked at. */
export async function checkRequirements(
  skill: SkillSource,
  env: Environment,
  access: ScriptAccess | null,
): Promise<RequirementResult[]> {
  const toolchain = toolchainOf(skill, env, access)
  const hidesPython = !access && virtualEnvironmentOf(skill) !== undefined

  async function verdictOf(requirement: Requirement): Promise<Verdict> {
    const { kind, name } = requirement
    if (kind === 'variable')
      return Object.hasOwn(env, spelt(name)) && env[spelt(name)]
        ? { status: 'met', detail: 'It is set.' }
        : missing('It is not set.')
    if (kind === 'mcp-server') return unknown('A run checks that its set-up has this server.')
    if (kind === 'node-package') return nodePackage(requirement, skill.folder)
    if (hidesPython && (kind === 'python-package' || /^python/i.test(name)))
      return unknown('Its virtual environment is the skill’s own code, and is asked when the script tests run.')
    return kind === 'program' ? program(requirement, toolchain) : pythonPackage(requirement, toolchain)
  }

  const results: RequirementResult[] = []
  for (const requirement of declaredRequirements(skill).slice(0, 500))
    results.push({ ...requirement, ...(await verdictOf(requirement)) })
  return results
}
