// Between a script case as its file has it, and as the app shows it.
import { parseJson } from '../../domain/model/json'
import { refusal } from '../../messages/problem'
import type { ScriptCheck, ScriptDraft } from '../../domain/model/script-case'
import type { Expected, ScriptCase } from './script-cases'

export type Fields = Readonly<Record<string, unknown>>

function checksOf({ stdout = [], stderr = [], json = {}, files = {} }: Expected): ScriptCheck[] {
  const ofFile = ([at, wanted]: [string, boolean | string[]]): ScriptCheck[] =>
    Array.isArray(wanted) && wanted.length > 0
      ? wanted.map((text) => ({ kind: 'file-text', at, text }))
      : [{ kind: wanted ? 'file' : 'no-file', at, text: '' }]
  return [
    ...stdout.map((text): ScriptCheck => ({ kind: 'stdout', at: '', text })),
    ...stderr.map((text): ScriptCheck => ({ kind: 'stderr', at: '', text })),
    ...Object.entries(json).map(([at, value]): ScriptCheck => ({ kind: 'json', at, text: JSON.stringify(value) })),
    ...Object.entries(files).flatMap(ofFile),
  ]
}

export function draftOf({ name = '', script, args, stdin = '', fixtures, expected }: ScriptCase): ScriptDraft {
  return { name, script, args, stdin, fixtures, exitCode: expected.exit_code, checks: checksOf(expected) }
}

/** Without the empty fields, which a file leaves out. */
function filled(fields: Fields): Fields {
  const isEmpty = (value: unknown): boolean =>
    value === undefined || value === '' || (typeof value === 'object' && Object.keys(value ?? {}).length === 0)
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => !isEmpty(value)))
}

/** The file format allows one value for each JSON path, and a file cannot be both expected and forbidden. */
function assertAgreed(checks: readonly ScriptCheck[]): void {
  const clash = checks.find(({ kind, at, text }) =>
    checks.some(
      (other) =>
        other.at === at &&
        (kind === 'json'
          ? other.kind === kind && other.text !== text
          : kind === 'no-file' && other.kind.startsWith('file')),
    ),
  )
  if (clash) throw refusal('script-case.contradiction', { at: clash.at })
}

export function expectedOf(checks: readonly ScriptCheck[]): Fields {
  assertAgreed(checks)
  const of = (...kinds: ScriptCheck['kind'][]): ScriptCheck[] => checks.filter(({ kind }) => kinds.includes(kind))
  const textsOf = (some: readonly ScriptCheck[]): string[] => some.map(({ text }) => text)
  const ofFile = ({ kind, at }: ScriptCheck): readonly [string, boolean | string[]] => {
    const contents = textsOf(of('file-text').filter((each) => each.at === at))
    return [at, contents.length > 0 ? contents : kind === 'file']
  }
  // Text need not be typed with its quotes.
  const valueOf = (text: string): unknown => (parseJson(text) === undefined ? text : parseJson(text))
  return filled({
    stdout: textsOf(of('stdout')),
    stderr: textsOf(of('stderr')),
    json: Object.fromEntries(of('json').map(({ at, text }) => [at, valueOf(text)])),
    files: Object.fromEntries(of('file', 'no-file', 'file-text').map(ofFile)),
  })
}

/** As it is written. What a draft has no field for is taken from the case that it was made of. */
export function fieldsOf(
  { name, script, args, stdin, fixtures, exitCode, checks }: ScriptDraft,
  of?: ScriptCase,
): Fields {
  return filled({
    ...{ name, script, args, stdin, env: of?.env, fixtures, files: of?.files, timeout: of?.timeout },
    probes: of?.probes === false ? false : undefined,
    expected: filled({ exit_code: exitCode, ...expectedOf(checks), schema: of?.expected.schema }),
  })
}
