import { parseJson } from '../../domain/model/json'
import type { Requirement } from '../../domain/model/requirement'
import { PROFILES } from '../agents/profiles'
import type { SkillSource } from '../skills/source'

type Fields = Readonly<Record<string, unknown>>

/** The files in which naming a package counts as declaring it. */
export const DECLARES =
  /(^|\/)(requirements[^/]*\.(txt|in)|pyproject\.toml|setup\.(py|cfg)|environment\.ya?ml|Pipfile|package\.json|[^/]+\.md)$/i
const PYTHON_PACKAGE = /^([A-Za-z][\w.-]*)(?:\[[^\]]*\])?\s*([<>=!~][^;#\\]*)?(;)?/
const NAME_AND_RANGE = /^([\w@][\w./+-]*?)\s*(?:@|\s|(?=[<>=~^(（]))\s*([<>=~^]*\s*v?\d[^()（]*)?(?:[(（].*)?$/
/** The keys under `dependencies` or `requires` that say what kind of thing is listed. */
const KINDS: readonly (readonly [RegExp, Requirement['kind']])[] = [
  [/^(env|envVars|environment)$/, 'variable'],
  [/^mcp([_-]?servers)?$/i, 'mcp-server'],
  [/^(pip|python[_-]packages)$/, 'python-package'],
  [/^(npm|node[_-]packages)$/, 'node-package'],
  [/^(bins|programs|tools|commands|system)$/, 'program'],
]

const fieldsOf = (value: unknown): Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value) ? (value as Fields) : {}
const textOf = (value: unknown): string =>
  typeof value === 'string' || typeof value === 'number' ? String(value).trim() : ''

/** Authors write a list, a set of fields or one line, and nest kinds within each other. */
function itemsOf(value: unknown, kind: Requirement['kind'], file: string): Requirement[] {
  if (Array.isArray(value)) return value.flatMap((item) => itemsOf(item, kind, file))
  if (typeof value === 'string') {
    return value.split(/[,，](?!\s*[<>=!\d])/).flatMap((part) => {
      const [, name = part.trim(), range = ''] = NAME_AND_RANGE.exec(`${part.trim().replace('≥', '>=')} `) ?? []
      return name ? [{ kind, name, range: range.trim(), optional: /optional|可选/i.test(part), file }] : []
    })
  }
  const fields = fieldsOf(value)
  if (textOf(fields.name))
    return [
      { kind, name: textOf(fields.name), range: textOf(fields.version), optional: fields.required === false, file },
    ]
  return Object.entries(fields).flatMap(([key, inner]) => {
    const named = KINDS.find(([pattern]) => pattern.test(key))?.[1]
    if (named) return itemsOf(inner, named, file)
    if (Array.isArray(inner))
      return /^(python|node)$/.test(key) ? itemsOf(inner, key === 'node' ? 'node-package' : 'python-package', file) : []
    return [
      {
        kind,
        name: key,
        range: kind === 'variable' || kind === 'mcp-server' ? '' : textOf(inner),
        optional: false,
        file,
      },
    ]
  })
}

function inFrontMatter({ text, mainFile }: SkillSource): Requirement[] {
  const top = Object.fromEntries([...text.fields].map(([key, { typed }]) => [key, typed]))
  const metadata = fieldsOf(top.metadata)
  const declared = [top, metadata, ...Object.values(metadata).map(fieldsOf)].flatMap((fields) =>
    Object.entries(fields).flatMap(([key, value]) => {
      const kind = /^(dependencies|requires)$/.test(key)
        ? 'program'
        : KINDS.slice(0, 2).find(([pattern]) => pattern.test(key))?.[1]
      return kind ? itemsOf(value, kind, mainFile) : []
    }),
  )
  const servers = [...JSON.stringify(top['allowed-tools'] ?? '').matchAll(/mcp__([\w-]+?)(?=__|[^\w-])/g)].map(
    ([, name]) => name,
  )
  return [...declared, ...itemsOf(servers, 'mcp-server', mainFile)]
}

function inFile(path: string, text: string): Requirement[] {
  if (/(^|\/)requirements[\w-]*\.txt$/.test(path)) {
    return text.split('\n').flatMap((line) => {
      const [, name, range = '', marker] = (!line.includes('://') && PYTHON_PACKAGE.exec(line.trim())) || []
      const optional = Boolean(marker) || /dev|test|optional/.test(path)
      return name
        ? [{ kind: 'python-package', name, range: range.replace(/\s--.*/, '').trim(), optional, file: path } as const]
        : []
    })
  }
  if (/^(scripts\/)?package\.json$/.test(path)) {
    const { engines, dependencies } = fieldsOf(parseJson(text))
    const each = (value: unknown, kind: Requirement['kind']): Requirement[] =>
      Object.entries(fieldsOf(value)).map(([name, range]) => ({
        kind,
        name,
        range: textOf(range),
        optional: false,
        file: path,
      }))
    return [...each(engines, 'program'), ...each(dependencies, 'node-package')]
  }
  const servers = PROFILES.flatMap(({ skillFile }) => (skillFile?.path === path ? skillFile.serversIn(text) : []))
  return itemsOf(servers, 'mcp-server', path)
}

export function declaredRequirements(skill: SkillSource): Requirement[] {
  const inFiles = [...skill.texts.values()].filter(
    ({ path }) => path.split('/').length <= 2 && !/^(assets|templates|examples)\//.test(path),
  )
  const all = [...inFrontMatter(skill), ...inFiles.flatMap(({ path, text }) => inFile(path, text))]
  return [...new Map(all.map((each) => [`${each.kind} ${each.name} ${each.range}`, each])).values()]
}
