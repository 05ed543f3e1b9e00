import { fileURLToPath } from 'node:url'
import type { Observation } from '../../domain/model/evidence'
import type { StagedSkill } from './agent'
import { folderOf, isSamePath, spellingsOf } from './spelling'

/** One skill in the list that a model was given. */
export interface Entry {
  readonly name: string
  readonly description: string
  /** The entry as it was sent. */
  readonly text: string
  /** Its SKILL.md, where the list says. */
  readonly file?: string | undefined
}

const XML_ENTRY =
  /<skill>\s*<name>(.*?)<\/name>\s*<description>([^]*?)<\/description>\s*<location>(.*?)<\/location>\s*<\/skill>/g

/** The entries of an `<available_skills>` block. */
export function xmlEntries(prompt: string): Entry[] {
  return [...prompt.matchAll(XML_ENTRY)].map(([text, name = '', description = '', location = '']) => ({
    ...{ name, description },
    text: text.replace(/^ {2}/gm, ''),
    file: location.startsWith('file:') ? fileURLToPath(location) : location,
  }))
}

export function listed(entries: readonly Entry[], skill: StagedSkill): Observation {
  const namesakes = entries.filter(({ name }) => name === skill.name)
  const staged = namesakes.find(({ file }) => file === undefined || isSamePath(skill.folder, folderOf(file)))
  const entry = staged ?? namesakes[0]
  const { source, flags } = spellingsOf(skill.workspace)
  const workspace = new RegExp(`${source}[\\\\/]`, flags)
  return {
    type: 'skills-listed',
    skills: entries.map(({ name }) => name),
    includesStaged: staged !== undefined,
    told: entry && { text: entry.text.replace(workspace, ''), hasDescription: entry.description !== '' },
  }
}
