import { join } from 'node:path'
import type { OxcError } from 'oxc-parser'
import { parseJson } from '../../domain/model/json'
import { lineAt } from '../files/text'
import { RUNNERS } from '../paths'
import type { Environment } from '../process/environment'
import { findProgram } from '../process/programs'
import { Helper } from '../process/helper'
import type { Parse, Script } from './script'

const OK: Parse = { result: 'ok' }
/** `-n` reads a script and never executes it. Paths arrive as data, ended by NUL. */
// Not translated: a shell script.
const BASH_LOOP = `while IFS= read -r -d '' path; do said=$("$BASH" -O extglob -n 2>&1 <"$path"); echo "$? \${said%%$'\\n'*}"; done`

async function parseJavaScript({ path, text, language }: Omit<Script, 'parse'>): Promise<Parse> {
  const { parseSync } = await import('oxc-parser')
  const [lang, parser] = language === 'typescript' ? (['ts', 'TypeScript'] as const) : (['jsx', 'JavaScript'] as const)
  const faultsAs = (sourceType: 'module' | 'commonjs'): OxcError[] => parseSync(path, text, { lang, sourceType }).errors
  const [fault] = faultsAs('module')
  // Node takes either form. Some hosts also wrap a module in a function, where `return` is allowed.
  if (!fault || /'return' statement/.test(fault.message) || faultsAs('commonjs').length === 0) return OK
  return {
    result: 'fault',
    parser,
    line: lineAt(text, fault.labels[0]?.start ?? 0),
    message: fault.message.replace(/\.$/, ''),
  }
}

async function parseShell(bash: Helper | null, { realPath, text }: Omit<Script, 'parse'>): Promise<Parse> {
  // Carriage returns have a rule of their own, and would be all that bash reports.
  if (/^#!.*\r\n/.test(text)) return OK
  const answer = await bash?.ask(`${realPath}\0`)
  if (answer?.startsWith('0')) return OK
  const [, line, message] = /line (\d+): (.*)/.exec(answer ?? '') ?? []
  return message
    ? { result: 'fault', parser: 'bash', line: Number(line), message }
    : { result: 'no-parser', parser: 'bash' }
}

async function parsePython(python: Helper | null, { realPath }: Omit<Script, 'parse'>): Promise<Parse> {
  const answer = await python?.ask(`${JSON.stringify(realPath)}\n`)
  return (parseJson(answer ?? '') as Parse | undefined) ?? { result: 'no-parser', parser: 'Python' }
}

/** Parses scripts with each language's own parser. */
export class Parsers {
  private helpers: Record<'bash' | 'python', Helper | null> | undefined

  constructor(private readonly env: Promise<Environment>) {}

  async parse(script: Omit<Script, 'parse'>): Promise<Parse> {
    if (script.language === 'other') return OK
    if (script.language === 'javascript' || script.language === 'typescript') return parseJavaScript(script)
    const { bash, python } = this.helpersIn(await this.env)
    return script.language === 'shell' ? parseShell(bash, script) : parsePython(python, script)
  }

  private helpersIn(env: Environment): NonNullable<Parsers['helpers']> {
    if (this.helpers) return this.helpers
    const bash = findProgram('bash', env)
    const python = findProgram('python3', env) ?? findProgram('python', env)
    return (this.helpers = {
      // With no environment there is no BASH_ENV to run first.
      bash: bash ? new Helper(bash, ['--norc', '-c', BASH_LOOP], {}) : null,
      python: python ? new Helper(python, ['-I', '-S', join(RUNNERS, 'parse.py')], env) : null,
    })
  }

  close(): void {
    for (const helper of Object.values(this.helpers ?? {})) helper?.close()
  }
}
