// The two manifests of a Claude marketplace, as `claude plugin validate` and `marketplace add` take them.
import { existsSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { z } from 'zod'
import type { CaseProblem } from '../../../domain/model/case'
import { messageOf } from '../../../domain/model/problem'
import { lineAt, readText } from '../../files/text'

const RESERVED = [
  ...['claude-code-marketplace', 'claude-code-plugins', 'claude-plugins-official', 'anthropic-marketplace'],
  ...['anthropic-plugins', 'agent-skills', 'life-sciences'],
]
const IMPERSONATES = /official[^a-z\d]*(anthropic|claude)|(anthropic|claude)[^a-z\d]*official/i

const Text = z.string('must be text')
const Id = Text.regex(/^[a-z\d][\w.-]*$/i, 'may hold only the letters a to z, digits, `.`, `_` and `-`')
const Path = Text.refine((path) => path === '.' || path.startsWith('./'), 'must start with `./`')
const Named = z.object({ name: Text }, 'must be an object with a `name`')
const Plugin = z.object({
  name: Id,
  version: Text.optional(),
  author: Named.optional(),
  skills: z
    .preprocess((value) => (typeof value === 'string' ? [value] : value), z.array(Path, 'must be a list'))
    .optional(),
})
const Marketplace = z
  .object({
    name: Id,
    owner: Named,
    metadata: z.object({ pluginRoot: Text.optional() }).optional(),
    plugins: z.array(
      Plugin.extend({
        source: z.union([Text, z.object({ source: Text })], 'must be a path, or an object with a `source`'),
      }),
      'must be a list',
    ),
  })
  .superRefine(({ name, owner, metadata, plugins }, context) => {
    const isReserved = IMPERSONATES.test(name) || RESERVED.includes(name.toLowerCase())
    if (isReserved && owner.name !== 'Anthropic')
      context.addIssue({ code: 'custom', path: ['name'], message: 'is reserved for Anthropic' })
    for (const [index, { name, source }] of plugins.entries()) {
      const say = (key: string, message: string): void =>
        context.addIssue({ code: 'custom', path: ['plugins', index, key], message })
      if (plugins.findIndex((other) => other.name === name) < index) say('name', 'is that of another plugin too')
      if (typeof source !== 'string') continue
      if (source.split('/').includes('..')) say('source', 'may not leave the marketplace by `..`')
      else if (!metadata?.pluginRoot && !Path.safeParse(source).success) say('source', 'must start with `./`')
    }
  })

export interface Manifest<Data> {
  readonly path: string
  /** Undefined when there are problems. */
  readonly data: Data | undefined
  readonly problems: readonly Omit<CaseProblem, 'file'>[]
}

function parsed<Data>(path: string, schema: z.ZodType<Data>): Manifest<Data> {
  try {
    const text = readText(path)
    const json: unknown = JSON.parse(text)
    const { data, error } = schema.safeParse(json)
    const problems = (error?.issues ?? []).map(({ path: keys, message }) => {
      const value = keys.reduce<unknown>((above, key) => (above as Record<PropertyKey, unknown> | null)?.[key], json)
      const line = lineAt(text, typeof value === 'string' ? text.indexOf(JSON.stringify(value)) : 0)
      return { line, message: `\`${z.core.toDotPath(keys)}\` ${value === undefined ? 'is missing' : message}` }
    })
    return { path, data, problems }
  } catch (error) {
    return { path, data: undefined, problems: [{ line: 1, message: `the JSON cannot be read (${messageOf(error)})` }] }
  }
}

/** Reads the manifest of a folder, if it has one. Hundreds of skills may share it, so it is parsed once for each save. */
function reader<Data>(name: string, schema: z.ZodType<Data>): (folder: string) => Manifest<Data> | undefined {
  const known = new Map<string, { stamp: string; manifest: Manifest<Data> }>()
  return (folder) => {
    const path = join(folder, '.claude-plugin', name)
    if (!existsSync(path)) return undefined
    const { ctimeMs, size } = statSync(path)
    const stamp = `${ctimeMs} ${size}`
    if (known.get(path)?.stamp !== stamp) known.set(path, { stamp, manifest: parsed(path, schema) })
    return known.get(path)?.manifest
  }
}

export const marketplaceIn = reader('marketplace.json', Marketplace)
export const pluginIn = reader('plugin.json', Plugin)
