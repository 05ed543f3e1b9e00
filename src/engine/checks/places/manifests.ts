// The two manifests of a Claude marketplace, as `claude plugin validate` and `marketplace add` take them.
import { existsSync } from 'node:fs'
import { basename, join } from 'node:path'
import { z } from 'zod'
import type { CaseProblem } from '../../../domain/model/case'
import { phrase } from '../../../messages/phrase'
import { causeOf } from '../../../messages/problem'
import { once } from '../../files/read-once'
import { lineAt, readText } from '../../files/text'

const RESERVED = [
  ...['claude-code-marketplace', 'claude-code-plugins', 'claude-plugins-official', 'anthropic-marketplace'],
  ...['anthropic-plugins', 'agent-skills', 'life-sciences'],
]
const IMPERSONATES = /official[^a-z\d]*(anthropic|claude)|(anthropic|claude)[^a-z\d]*official/i

/** The schemas give one of these as an issue's message. */
const FAULTS = [
  'not-text',
  'bad-name',
  'not-relative',
  'no-name',
  'not-list',
  'bad-source',
  'reserved',
  'repeated',
  'leaves',
] as const

const Text = z.string('not-text')
const Id = Text.regex(/^[a-z\d][\w.-]*$/i, 'bad-name')
const Path = Text.refine((path) => path === '.' || path.startsWith('./'), 'not-relative')
const Named = z.object({ name: Text }, 'no-name')
const Plugin = z.object({
  name: Id,
  version: Text.optional(),
  author: Named.optional(),
  skills: z.preprocess((value) => (typeof value === 'string' ? [value] : value), z.array(Path, 'not-list')).optional(),
})
const Marketplace = z
  .object({
    name: Id,
    owner: Named,
    metadata: z.object({ pluginRoot: Text.optional() }).optional(),
    plugins: z.array(
      Plugin.extend({
        source: z.union([Text, z.object({ source: Text })], 'bad-source'),
      }),
      'not-list',
    ),
  })
  .superRefine(({ name, owner, metadata, plugins }, context) => {
    const refuse = (path: PropertyKey[], message: (typeof FAULTS)[number]): void =>
      context.addIssue({ code: 'custom', path, message })
    const isReserved = IMPERSONATES.test(name) || RESERVED.includes(name.toLowerCase())
    if (isReserved && owner.name !== 'Anthropic') refuse(['name'], 'reserved')
    for (const [index, { name, source }] of plugins.entries()) {
      const at = (key: string): PropertyKey[] => ['plugins', index, key]
      if (plugins.findIndex((other) => other.name === name) < index) refuse(at('name'), 'repeated')
      if (typeof source !== 'string') continue
      if (source.split('/').includes('..')) refuse(at('source'), 'leaves')
      else if (!metadata?.pluginRoot && !Path.safeParse(source).success) refuse(at('source'), 'not-relative')
    }
  })

export interface Manifest<Data> {
  readonly path: string
  /** Undefined when there are problems. */
  readonly data: Data | undefined
  readonly problems: readonly Omit<CaseProblem, 'file'>[]
}

function parsed<Data>(path: string, schema: z.ZodType<Data>): Manifest<Data> {
  const file = basename(path)
  try {
    const text = readText(path)
    const json: unknown = JSON.parse(text)
    const { data, error } = schema.safeParse(json)
    const problems = (error?.issues ?? []).map(({ path: keys, message }) => {
      const value = keys.reduce<unknown>((above, key) => (above as Record<PropertyKey, unknown> | null)?.[key], json)
      const line = lineAt(text, typeof value === 'string' ? text.indexOf(JSON.stringify(value)) : 0)
      // Zod's own message is left only where it expected an object.
      const fault = value === undefined ? 'missing' : (FAULTS.find((each) => each === message) ?? 'not-object')
      const key = z.core.toDotPath(keys)
      return {
        line,
        message: key
          ? phrase(`finding.publish.manifest.${fault}`, { file, key })
          : phrase('finding.publish.manifest-not-object', { file }),
      }
    })
    return { path, data, problems }
  } catch (error) {
    return {
      path,
      data: undefined,
      problems: [{ line: 1, message: phrase('finding.publish.manifest-unreadable', { file, cause: causeOf(error) }) }],
    }
  }
}

/** Reads the manifest of a folder, if it has one. Hundreds of skills may share it. */
function reader<Data>(name: string, schema: z.ZodType<Data>): (folder: string) => Manifest<Data> | undefined {
  return (folder) =>
    once(`${name} ${folder}`, () => {
      const path = join(folder, '.claude-plugin', name)
      return existsSync(path) ? parsed(path, schema) : undefined
    })
}

export const marketplaceIn = reader('marketplace.json', Marketplace)
export const pluginIn = reader('plugin.json', Plugin)
