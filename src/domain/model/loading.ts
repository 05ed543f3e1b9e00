import { characterCount } from './words'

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
  'model-invocation-off': '`disable-model-invocation` is true.',
  'only-for-paths': '`paths` hides it until a matching file is touched.',
  'implicit-invocation-off': '`allow_implicit_invocation` is false in agents/openai.yaml.',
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

export interface Loading {
  readonly agent: string
  readonly name: string
  /** The version that this was observed on. */
  readonly version: string
  readonly result: 'loads' | 'no-description' | 'cut' | 'dropped'
  readonly cutAt: number | null
  readonly reason: string
  /** What the model is told. Null when it is told nothing. */
  readonly preview: string | null
}

interface Loader extends Pick<Loading, 'agent' | 'name' | 'version'> {
  readonly drops: readonly Trait[]
  /** With these it offers the body's first line in place of the description. */
  readonly usesFirstLine?: readonly Trait[]
  readonly sendsWhenToUse?: boolean
  /** Why it sends no description at all. */
  readonly omitsDescriptions?: string
  readonly longest?: number
  entry(skill: LoadedSkill, description: string): string
}

const UNREADABLE: readonly Trait[] = ['wrong-file-name', 'no-front-matter', 'late-front-matter']
const asXml = ({ name }: LoadedSkill, description: string): string =>
  `<name>${name}</name>\n<description>${description}</description>`

/** The tests compare each of these with the real CLI's own listing. */
const LOADERS: readonly Loader[] = [
  {
    ...{ agent: 'claude', name: 'Claude Code', version: '2.1.358', longest: 1536, sendsWhenToUse: true },
    drops: ['wrong-file-name', 'model-invocation-off', 'only-for-paths'],
    usesFirstLine: ['no-front-matter', 'late-front-matter', 'broken-yaml', 'no-description'],
    entry: ({ folderName, name }, description) =>
      `- ${folderName}${name && name !== folderName ? ` (${name})` : ''}: ${description}`,
  },
  {
    ...{ agent: 'codex', name: 'Codex', version: '0.177.3' },
    drops: [...UNREADABLE, 'broken-yaml', 'bom', 'linked-file', 'no-description', 'implicit-invocation-off'],
    omitsDescriptions:
      'By default it sends names alone. With `--disable omit_skill_descriptions` it sends up to 1,024 characters.',
    entry: ({ folderName, name }) => `- ${name || folderName}: (file: r1/${folderName}/SKILL.md)`,
  },
  {
    agent: 'gemini',
    name: 'Gemini CLI',
    version: '0.72.0',
    drops: [...UNREADABLE, 'no-name', 'no-description'],
    entry: asXml,
  },
  {
    agent: 'opencode',
    name: 'OpenCode',
    version: '1.19.5',
    drops: [...UNREADABLE, 'broken-yaml', 'no-name', 'no-description'],
    entry: asXml,
  },
]

function loadingIn(loader: Loader, skill: LoadedSkill): Omit<Loading, 'agent' | 'name' | 'version'> {
  const among = (traits: readonly Trait[] = []): Trait | undefined =>
    traits.find((trait) => skill.traits.includes(trait))
  const dropped = among(loader.drops)
  if (dropped) return { result: 'dropped', cutAt: null, reason: TRAITS[dropped], preview: null }
  const unread = among(loader.usesFirstLine)
  if (unread) {
    const reason = `${TRAITS[unread]} The first line of the body stands in.`
    return {
      result: 'no-description',
      cutAt: null,
      reason,
      preview: loader.entry({ ...skill, name: unread === 'no-description' ? skill.name : '' }, skill.firstLine),
    }
  }
  if (loader.omitsDescriptions)
    return { result: 'no-description', cutAt: null, reason: loader.omitsDescriptions, preview: loader.entry(skill, '') }

  const text =
    loader.sendsWhenToUse && skill.whenToUse ? `${skill.description} - ${skill.whenToUse}` : skill.description
  const { longest = Infinity } = loader
  if (text.length <= longest) return { result: 'loads', cutAt: null, reason: '', preview: loader.entry(skill, text) }
  const reason = `The description has ${characterCount(text)} characters.`
  return { result: 'cut', cutAt: longest, reason, preview: loader.entry(skill, `${text.slice(0, longest - 1)}…`) }
}

export function loadingsOf(skill: LoadedSkill): Loading[] {
  return LOADERS.map((loader) => ({
    agent: loader.agent,
    name: loader.name,
    version: loader.version,
    ...loadingIn(loader, skill),
  }))
}

export function loadingLabel({ result, cutAt }: Loading): string {
  const cut = `Cut at ${cutAt?.toLocaleString('en')} characters`
  return { loads: 'Loads', 'no-description': 'Loads without its description', cut, dropped: 'Dropped' }[result]
}
