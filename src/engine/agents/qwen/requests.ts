// Qwen Code's log of its requests. Only this has the list of skills, the tools on offer, and why an answer ended.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { z } from 'zod'
import { parseJson } from '../../../domain/model/json'
import type { Place } from '../agent'
import type { Entry } from '../skill-list'
import { entriesOf } from '../user-files'

const Texts = z.union([
  z.string().transform((text) => [text]),
  z.array(z.object({ text: z.string().catch('') })).transform((parts) => parts.map(({ text }) => text)),
])
const Named = z.object({ function: z.object({ name: z.string() }) }).transform((each) => each.function.name)
const Choice = z.object({
  finish_reason: z.string().nullish(),
  message: z.object({ tool_calls: z.array(Named).catch([]) }),
})
const Exchange = z.object({
  request: z.object({
    messages: z.array(z.object({ role: z.string(), content: Texts.catch([]) })),
    tools: z.array(Named).catch([]),
  }),
  response: z.object({ choices: z.array(Choice) }).nullable(),
  context: z.object({ promptId: z.string() }).catch({ promptId: '' }),
})
export type Exchange = z.infer<typeof Exchange>

const ENTRY =
  /<skill>\n<name>\n(.*)\n<\/name>\n<description>\n([^<]*)\n<\/description>\n(?:<location>\n(.*)\n.*\n)?<\/skill>/g

export const requestsFolder = ({ scratch }: Place): string => join(scratch, 'requests')

/** The conversation's own, as against a subagent's or one on the side. */
export const isMain = (promptId: string): boolean => promptId.includes('########')

/** Each piece of text in the request, but for what the model said itself. */
export function textsIn({ request }: Exchange, role?: string): string[] {
  return request.messages.flatMap((each) =>
    each.role === (role ?? each.role) && each.role !== 'assistant' ? each.content : [],
  )
}

/** It lists its skills even when it offers no tool to load one. The list has no paths, but the project's is the staged one. */
export function entriesIn(exchange: Exchange): Entry[] | null {
  const texts = textsIn(exchange)
  const list = texts.find((text) => text.startsWith('<system-reminder>') && text.includes('<available_skills>')) ?? ''
  const entries = [...list.matchAll(ENTRY)].map(([text, name = '', description = '', level = 'command']) => ({
    ...{ name, text, description: description.replace(` (${level})`, '').trim() },
    file: level === 'project' ? undefined : level,
  }))
  if (list && entries.length === 0) return null
  return offers(exchange, /^(skill|exec)$/) ? entries : []
}

/** Whether the request has such a tool, or names it among those that the model can look up. */
export function offers(exchange: Exchange, tool: RegExp): boolean {
  const reminders = textsIn(exchange).filter((text) => text.startsWith('<system-reminder>'))
  const deferred = reminders.flatMap((text) => text.match(/(?<=^- ")[^"]+(?=":)/gm) ?? [])
  return [...exchange.request.tools, ...deferred].some((name) => tool.test(name))
}

/** It writes one file for each request, once that has ended. */
export class Requests {
  private readonly seen = new Set<string>()

  constructor(private readonly place: Place) {}

  /** Those that have been written whole since the last read. One in an unknown format is null. */
  read(): (Exchange | null)[] {
    const fresh = entriesOf(requestsFolder(this.place)).filter((path) => path.endsWith('.json') && !this.seen.has(path))
    return fresh.toSorted().flatMap((path) => {
      const json = parseJson(readFileSync(path, 'utf8'))
      if (json === undefined) return []
      this.seen.add(path)
      return [Exchange.safeParse(json).data ?? null]
    })
  }
}
