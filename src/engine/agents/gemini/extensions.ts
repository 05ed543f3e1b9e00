import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { parse } from 'smol-toml'
import { z } from 'zod'
import { entriesOf, readUserSettings } from '../user-files'

const Manifest = z.looseObject({
  name: z.string(),
  mcpServers: z.looseObject({}).default({}),
  excludeTools: z.array(z.string()).catch([]),
})
const Enablement = z.record(z.string(), z.object({ overrides: z.array(z.string()).default([]) }))
const Link = z.object({ type: z.string().optional(), source: z.string().default('') })
const Policy = z.object({ rule: z.array(z.looseObject({ decision: z.string() })).default([]) })

export interface Extension {
  readonly folder: string
  /** Where its files are, which for one that was linked is elsewhere. */
  readonly source: string
  readonly manifest: z.infer<typeof Manifest>
}

/** `gemini extensions disable` turns one off under the user's home, where no workspace is. Such a one counts as off. */
export function isTurnedOff(overrides: readonly string[], home: string): boolean {
  const spelt = (path: string): string => `/${path}/`.replace(/[\\/]+/g, '/')
  const last = overrides.findLast((rule) => spelt(home).startsWith(spelt(rule.replace(/^!|\*$/g, ''))))
  return last?.startsWith('!') ?? false
}

/** Gemini passes over a folder that it cannot read as one. */
function extensionAt(folder: string): Extension[] {
  try {
    const link = readUserSettings(join(folder, '.gemini-extension-install.json'), Link)
    const source = link.type === 'link' ? link.source : folder
    return [{ folder, source, manifest: readUserSettings(join(source, 'gemini-extension.json'), Manifest) }]
  } catch {
    return []
  }
}

/** Those of the user's that are on. */
export function extensionsIn(home: string): Extension[] {
  const root = join(home, '.gemini/extensions')
  const enablement = readUserSettings(join(root, 'extension-enablement.json'), Enablement)
  return entriesOf(root)
    .flatMap(extensionAt)
    .filter(({ manifest }) => !isTurnedOff(enablement[manifest.name]?.overrides ?? [], home))
}

/** The rules by which an extension forbids things. Gemini takes no other kind from one, and none from a broken file. */
export function guardsOf({ source }: Extension): object[] {
  return entriesOf(join(source, 'policies'))
    .filter((path) => path.endsWith('.toml'))
    .flatMap((path) => {
      try {
        return Policy.parse(parse(readFileSync(path, 'utf8'))).rule.filter(({ decision }) => decision !== 'allow')
      } catch {
        return []
      }
    })
}
