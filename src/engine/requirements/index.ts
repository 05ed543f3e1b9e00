import { existsSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { parseJson } from '../../domain/model/json'
import type { Wording } from '../../domain/model/phrase'
import type { Requirement, RequirementResult } from '../../domain/model/requirement'
import type { ScriptAccess } from '../../domain/model/scripts'
import { phrase } from '../../messages/phrase'
import { spelt, type Environment } from '../process/environment'
import { ancestorsOf } from '../paths'
import { findProgram } from '../process/programs'
import { ask, toolchainOf, virtualEnvironmentOf, type Python, type Toolchain } from '../scripts/toolchain'
import type { SkillSource } from '../skills/source'
import { declaredRequirements } from './declared'

type Verdict = Pick<RequirementResult, 'status' | 'detail'>

/** A skill must not be able to name any program and have it run. Only these are asked for their version. */
// Not translated: the names of programs.
const VERSION_FLAGS = new Map([
  ...'node npm npx pnpm yarn bun deno uv pip pip3 git gh jq curl bash ruby perl php cargo rustc docker pandoc make gcc'
    .split(' ')
    .map((name) => [name, '--version'] as const),
  ...Object.entries({ ffmpeg: '-version', ffprobe: '-version', java: '-version', go: 'version' }),
])

const missing = (detail: Wording): Verdict => ({ status: 'missing', detail })
const unknown = (detail: Wording): Verdict => ({ status: 'unknown', detail })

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
  if (!wanted || !version) return unknown(phrase('required.incomparable', { found, range }))
  const isExcluded = clauses.some((clause) => clause.startsWith('!=') && satisfies(version, clause.slice(2)))
  return satisfies(version, wanted) && !isExcluded
    ? { status: 'met', detail: found }
    : missing(phrase('required.other-version', { found }))
}

function versionIn(python: Python | null, name: string): string | undefined {
  return new Map(Object.entries(python?.packages ?? {})).get(name.toLowerCase().replace(/[-_.]+/g, '-'))
}

async function pythonPackage({ name, range }: Requirement, toolchain: Toolchain): Promise<Verdict> {
  const python = await toolchain.python()
  const version = versionIn(python, name)
  if (version) return compare(version, range)
  return missing(python ? phrase('required.no-python-package', { python: python.path }) : phrase('required.no-python'))
}

async function program(requirement: Requirement, toolchain: Toolchain): Promise<Verdict> {
  const { range } = requirement
  const name = requirement.name.toLowerCase().replace(/^node\.?js$/, 'node')
  if (!/^\w[\w.+-]*$/.test(name)) return unknown(phrase('required.not-a-name'))
  if (/^python3?$/.test(name)) {
    const python = await toolchain.python()
    return python ? compare(python.version, range) : missing(phrase('required.not-on-path'))
  }
  const path = findProgram(name, toolchain.env) ?? findProgram(requirement.name, toolchain.env)
  if (!path) {
    // Authors list Python packages among their dependencies too.
    const asPackage = versionIn(await toolchain.python(), requirement.name)
    return asPackage ? compare(asPackage, range) : missing(phrase('required.nowhere'))
  }
  if (!range) return { status: 'met', detail: path }
  const flag = VERSION_FLAGS.get(name)
  const version = flag && /\d+\.\d+(\.\d+)?/.exec((await ask(path, [flag], toolchain.env)) ?? '')?.[0]
  return version ? compare(version, range) : unknown(phrase('required.version-unknown', { path }))
}

async function nodePackage({ name, range, file }: Requirement, folder: string): Promise<Verdict> {
  const manifest = ancestorsOf(join(folder, dirname(file)))
    .map((above) => join(above, 'node_modules', name, 'package.json'))
    .find((path) => existsSync(path))
  if (!manifest) return missing(phrase('required.no-node-package'))
  const version = (parseJson(readFileSync(manifest, 'utf8')) as { version?: string } | undefined)?.version
  return version
    ? compare(version, range)
    : { status: range ? 'unknown' : 'met', detail: phrase('required.no-version') }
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
        ? { status: 'met', detail: phrase('required.set') }
        : missing(phrase('required.not-set'))
    if (kind === 'mcp-server') return unknown(phrase('required.server'))
    if (kind === 'node-package') return nodePackage(requirement, skill.folder)
    if (hidesPython && (kind === 'python-package' || /^python/i.test(name))) return unknown(phrase('required.in-venv'))
    return kind === 'program' ? program(requirement, toolchain) : pythonPackage(requirement, toolchain)
  }

  const results: RequirementResult[] = []
  for (const requirement of declaredRequirements(skill).slice(0, 500))
    results.push({ ...requirement, ...(await verdictOf(requirement)) })
  return results
}
