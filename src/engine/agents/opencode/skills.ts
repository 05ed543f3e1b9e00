import { dirname, join } from 'node:path'
import { z } from 'zod'
import { isInside } from '../../paths'
import type { Environment } from '../../process/environment'
import type { StagedSkill } from '../agent'
import { namesIn } from '../own-home'
import { homeOf } from '../user-files'
import type { Isolation } from './config'
import { isOn } from './view'
import { configFolders, fromHome, writtenConfigs } from './written'

export const Skills = z.array(z.object({ name: z.string(), description: z.string().optional(), location: z.string() }))
export type Skills = z.infer<typeof Skills>

const BUILT_IN = '<built-in>'

/** Where OpenCode would look for the user's skills. */
export function skillSources(env: Environment): Isolation['skills'] {
  const configured = (key: 'paths' | 'urls'): string[] =>
    writtenConfigs(env).findLast(({ skills }) => skills?.[key])?.skills?.[key] ?? []
  const isOff = (name: string): boolean => isOn(env[`OPENCODE_DISABLE_${name}`])
  const external = isOff('CLAUDE_CODE') || isOff('CLAUDE_CODE_SKILLS') ? ['.agents'] : ['.claude', '.agents']
  const own = Object.values(configFolders(env)).filter((folder) => folder !== undefined)
  const paths = [
    ...(isOff('EXTERNAL_SKILLS') ? [] : external.map((folder) => join(homeOf(env), folder, 'skills'))),
    ...own.flatMap((folder) => [join(folder, 'skill'), join(folder, 'skills')]),
    ...configured('paths').map((path) => fromHome(path, env)),
  ]
  return { paths, urls: configured('urls') }
}

export function outside(skills: Skills, { workspace }: StagedSkill): Skills {
  return skills.filter(({ location }) => location !== BUILT_IN && !isInside(location, workspace))
}

/** The folders of the user's skills, less any named like a staged one. Two of one name race, and either may win. */
export function foldersBeside(skills: Skills, skill: StagedSkill): string[] {
  const staged = [skill.name, ...namesIn(dirname(skill.folder))]
  return outside(skills, skill).flatMap(({ name, location }) => (staged.includes(name) ? [] : [dirname(location)]))
}
