// What the runner and action.yml tell a step.
import { readFileSync } from 'node:fs'
import { z } from 'zod'
import { parseJson } from '../../domain/model/json'
import { refusal } from '../../messages/problem'

const sha = z.string().regex(/^[\da-f]{40,64}$/)
const side = z.object({ sha, repo: z.object({ full_name: z.string() }).nullish() })
const Event = z
  .object({
    pull_request: z.object({ number: z.int(), base: side, head: side }),
    merge_group: z.object({ base_sha: sha }),
    repository: z.object({ default_branch: z.string().optional() }),
    ref: z.string().nullable(),
    before: sha,
  })
  .partial()

export type Event = z.infer<typeof Event>

/** One that cannot be read says nothing, and every skill is then checked. */
export function readEvent(): Event {
  const path = process.env.GITHUB_EVENT_PATH
  return (path && Event.safeParse(parseJson(readFileSync(path, 'utf8'))).data) || {}
}

export function input(name: string): string {
  return process.env[`SKILLWALK_INPUT_${name.toUpperCase().replaceAll('-', '_')}`]?.trim() ?? ''
}

/** A misspelt value must not turn a requirement off. */
export function isOn(name: string): boolean {
  const value = input(name)
  if (/^(true|false)$/i.test(value)) return value.toLowerCase() === 'true'
  throw refusal('action.bad-switch', { name, value })
}

/** Split at white space, except within quotes. No shell reads them. */
export function sampleFlags(): string[] {
  const given = input('sample')
  if (/^(true|false)$/i.test(given)) return isOn('sample') ? ['--needed'] : []
  return (given.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? []).map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2'))
}

export function isFromFork({ pull_request: request }: Event): boolean {
  return request !== undefined && request.head.repo?.full_name !== request.base.repo?.full_name
}
