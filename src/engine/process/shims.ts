import { readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { refusal } from '../../messages/problem'
import type { Environment } from './environment'
import { findProgram, isProgram } from './programs'

/** The last line of a shim from npm, pnpm or Yarn: perhaps Node and its flags, then a path from the shim's folder. */
const CALL = /^(?:.*(?:"%_prog%"|node(?:\.exe"?)?)((?: +--[\w=-]+)*) +)?"%~?dp0%?\\([^"%]+)" +%\*/m
/** npm and npx have shims of another kind. */
const NPM = /^()SET "NP[MX]_CLI_JS=%~dp0\\([^"%]+)"/m

/** What a Windows `.cmd` shim would start. Started through cmd.exe, it would take `&` or `%x%` in a prompt for code. */
export function unshimmed(program: string, args: readonly string[], env: Environment): [string, string[]] {
  if (!/\.(cmd|bat)$/i.test(program)) return [program, [...args]]
  const shim = readFileSync(program, 'utf8')
  const [, flags, path] = CALL.exec(shim) ?? NPM.exec(shim) ?? []
  const target = path && join(dirname(program), ...path.split('\\'))
  if (target && flags === undefined) return [target, [...args]]
  const node = [join(dirname(program), 'node.exe')].find(isProgram) ?? findProgram('node', env)
  if (target && node && /\bnode\b/.test(shim)) return [node, [...(flags?.match(/\S+/g) ?? []), target, ...args]]
  throw refusal('process.batch-file', { program })
}
