// The skills that Copilot CLI finds, and those that it tells the model of.
import { join } from 'node:path'
import { z } from 'zod'
import type { Observation } from '../../../domain/model/evidence'
import { parseJson } from '../../../domain/model/json'
import { slashed } from '../../paths'
import { SKILL_FILE } from '../../skills/discovery'
import type { Cli, Launch, StagedSkill } from '../agent'
import { ask } from '../ask'
import { listed, xmlEntries, type Entry } from '../skill-list'

const Skills = z.array(z.object({ name: z.string(), source: z.string(), path: z.string(), enabled: z.boolean() }))
const LIST = /<available_skills>\n[^]*?<\/available_skills>/g
/** Those past its budget. */
const BY_NAME = /^Additional skills available \(invoke by name\): (.*)$/gm

export interface Found {
  readonly skills: z.infer<typeof Skills>
  /** Why it refuses the staged skill, in its own words. */
  readonly refusal: string | undefined
}

export function skillsFound(cli: Cli, env: Launch['env'], skill: StagedSkill, signal: AbortSignal): Promise<Found> {
  const mark = `${slashed(join(skill.folder, SKILL_FILE).slice(skill.workspace.length + 1))}: `
  return ask(cli, { args: ['skill', 'list', '--json'], env }, skill, signal, (stdout, stderr) => {
    const skills = Skills.safeParse(parseJson(stdout)).data?.filter(({ enabled }) => enabled)
    const line = stderr.split('\n').find((each) => slashed(each).includes(mark))
    return skills && { skills, refusal: line?.slice(slashed(line).indexOf(mark) + mark.length) }
  })
}

/** Null if the prompt has the skill in a form that is not known. */
export function listingIn(prompt: string, skill: StagedSkill): Observation | null {
  const list = prompt.match(LIST)?.join('\n') ?? ''
  // An entry has a scope where others have a path, and the project's skills are the staged ones.
  const whole = xmlEntries(list).map((entry) => (entry.file === 'project' ? { ...entry, file: undefined } : entry))
  const names = [...list.matchAll(BY_NAME)].flatMap(([, line = '']) => line.split(', '))
  const entries = [...whole, ...names.map((name): Entry => ({ name, description: '', text: name }))]
  return entries.length === 0 && prompt.includes(`>${skill.name}<`) ? null : listed(entries, skill)
}
