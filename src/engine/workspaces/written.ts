// Reads `workspace:`, which is the same in skillwalk.yaml and in a case.
import { posix } from 'node:path'
import type { z } from 'zod'
import type { Wording } from '../../domain/model/phrase'
import {
  changesIn,
  historyOf,
  pushedIn,
  setupOf,
  type Workspace,
  type WrittenWorkspace,
} from '../../domain/model/workspace'
import { WorkspaceSchema } from '../../domain/model/workspace-schema'
import { phrase } from '../../messages/phrase'
import { ownIssues, wordingOfIssue } from '../files/schema-issue'
import { isReserved } from './reserved'

const REF = /^(?![-/.])(?!.*(\.\.|\/\/|\/\.|@\{|(\.lock|[/.])$))[^\s\p{Cc}~^:?*[\\]+$/u
const AUTHOR = /^[^<>\n]+ <[^<>\s]+>$/
const DATE = /^\d{4}-\d\d-\d\d(T\d\d:\d\d(:\d\d)?(Z|[+-]\d\d:\d\d))?$/

const keyAt = (path: readonly PropertyKey[]): string =>
  path.reduce<string>(
    (key, part) => (typeof part === 'number' ? `${key}[${part}]` : `${key}.${String(part)}`),
    'workspace',
  )

/** Of a value that may have several shapes, the fault is that of the shape which it has. */
function faultOf(issue: z.core.$ZodIssue, above: readonly PropertyKey[]): Wording {
  const path = [...above, ...issue.path]
  if (issue.code === 'unrecognized_keys')
    return phrase('yaml-value.unknown-key', { key: keyAt([...path, issue.keys[0] ?? '']) })
  const isOfItsShape = (inner: z.core.$ZodIssue): boolean => inner.path.length > 0 || !inner.code.startsWith('invalid_')
  const inner = issue.code === 'invalid_union' ? issue.errors.flat().find(isOfItsShape) : undefined
  return inner ? faultOf(inner, path) : phrase('yaml-value.invalid', { key: keyAt(path), fault: wordingOfIssue(issue) })
}

function isPlain(path: string): boolean {
  return posix.normalize(path) === path && !/^(\/|\.\.?(\/|$)|[a-z]:)|[\\\p{Cc}]|\/$/iu.test(path) && !isReserved(path)
}

function faultIn(written: WrittenWorkspace): Wording | undefined {
  const [history, setup] = [historyOf(written) ?? {}, setupOf(written)]
  const { commits = [], branch, checkout } = history
  const pushed = pushedIn(history).map(({ name }) => name)
  const names = [branch, checkout, ...pushed, ...commits.flatMap((each) => [each.branch, each.merge, each.tag])]
  const name = names.find((each) => each && !REF.test(each))
  const path = changesIn(history)
    .flatMap((each) => (typeof each === 'string' ? [] : Object.keys(each)))
    .find((each) => !isPlain(each))
  const author = commits.find((each) => each.author && !AUTHOR.test(each.author))?.author
  const date = commits.find((each) => each.date && !(DATE.test(each.date) && Date.parse(each.date) > 0))?.date
  if (name) return phrase('workspaces.bad-name', { name })
  if (path !== undefined) return phrase('workspaces.bad-path', { path })
  if (author) return phrase('workspaces.bad-author', { author })
  if (date) return phrase('workspaces.bad-date', { date })
  return setup && !setup.run === !setup.script ? phrase('workspaces.run-or-script') : undefined
}

/** With its files not looked up yet. One that is not valid is kept with its fault, so that nothing runs without it. */
export function readWorkspace(value: unknown): Workspace | undefined {
  const { data: written, error } = WorkspaceSchema.safeParse(value ?? {}, { error: ownIssues })
  if (!written) return { written: {}, sources: [], fault: error.issues[0] && faultOf(error.issues[0], []) }
  const fault = faultIn(written)
  return Object.keys(written).length > 0 ? { written, sources: [], ...(fault && { fault }) } : undefined
}
