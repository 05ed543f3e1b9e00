import { basename } from 'node:path'
import { SKILL_FILE } from './discovery'
import { parseSkillText, textField, type SkillText } from './front-matter'
import type { SkillSource } from './source'

/** What about a SKILL.md makes some agent treat it differently. */
export const TRAITS = {
  'wrong-file-name': 'The file is not named SKILL.md.',
  'no-front-matter': 'There is no front matter.',
  'late-front-matter': 'The front matter does not start on line 1.',
  'broken-yaml': 'The front matter is not valid YAML.',
  bom: 'The file starts with a byte-order mark.',
  'linked-file': 'SKILL.md is a symbolic link.',
  'no-name': 'There is no `name`.',
  'no-description': 'There is no `description`.',
} as const
export type Trait = keyof typeof TRAITS

export interface LoadedSkill {
  readonly traits: readonly Trait[]
  readonly folderName: string
  /** As a forgiving parser reads them. Empty when absent. */
  readonly name: string
  readonly description: string
  readonly whenToUse: string
  readonly firstLine: string
}

const PLAIN_WITH_COLON = /^([\w-]+:[ \t]+)([^\s"'[{>|].*:(?: .*)?)$/

export function isOn(text: SkillText, key: string): boolean {
  return /^(true|yes|on|1)$/i.test(text.fields.get(key)?.source ?? '')
}

export function isOff(text: SkillText, key: string): boolean {
  return /^(false|no|off|0)$/i.test(text.fields.get(key)?.source ?? '')
}

/** The line with its value in quotes. A JSON string is a YAML one. */
export function quoted(line: string): string {
  return line.replace(/^([\w-]+:[ \t]+)(.*?)\s*$/, (_, key: string, value: string) => key + JSON.stringify(value))
}

/** Every agent forgives an unquoted colon. This is the front matter as they then read it. */
export function forgiven({ text, lines }: SkillSource): SkillText {
  if (!text.fault) return text
  const repaired = lines.map((line, index) =>
    index < text.bodyOffset && PLAIN_WITH_COLON.test(line) ? quoted(line) : line,
  )
  return parseSkillText(repaired.join('\n'))
}

export function loadedSkill(skill: SkillSource): LoadedSkill {
  const text = forgiven(skill)
  const opening = skill.lines.findIndex((line) => line.trim())
  const hasFence = skill.lines[opening]?.startsWith('---') ?? false
  // An agent may read broken YAML line by line.
  const field = (key: string): string =>
    (text.fault
      ? skill.lines.find((line) => line.startsWith(`${key}:`))?.slice(key.length + 1)
      : textField(text, key)
    )?.trim() ?? ''
  const traits: Record<Trait, boolean> = {
    'wrong-file-name': skill.mainFile !== SKILL_FILE,
    'no-front-matter': !hasFence || (opening === 0 && text.bodyOffset === 0),
    'late-front-matter': hasFence && opening > 0,
    'broken-yaml': text.fault !== null,
    bom: skill.hasBom,
    'linked-file': !skill.files.some(({ path, isLink }) => path === skill.mainFile && !isLink),
    'no-name': !field('name'),
    'no-description': !field('description'),
  }
  return {
    traits: (Object.keys(traits) as Trait[]).filter((trait) => traits[trait]),
    folderName: basename(skill.folder),
    name: field('name'),
    description: field('description'),
    whenToUse: field('when_to_use'),
    firstLine: (/\S.*/.exec(text.body)?.[0] ?? '').replace(/^#+\s*/, '').slice(0, 100),
  }
}
