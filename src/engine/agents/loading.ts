import { basename, posix } from 'node:path'
import type { Loading } from '../../domain/model/loading'
import { memo } from '../../domain/model/memo'
import { clip } from '../../domain/model/words'
import { phrase, sentences } from '../../messages/phrase'
import { SKILL_FILE } from '../skills/discovery'
import { parseSkillText } from '../skills/front-matter'
import type { SkillSource } from '../skills/source'
import { dropped, WHY, type Loaded, type Profile } from './profile'
import { PROFILES } from './profiles'

/** Each SKILL.md below the skill's own, as a skill. No agent looks in a hidden folder. */
function innerSkills(outer: SkillSource): SkillSource[] {
  return [...outer.texts.values()]
    .filter(({ path }) => path.endsWith(`/${SKILL_FILE}`) && !/(^|\/)\./.test(path))
    .map(({ path, text }) => {
      const content = text.replace(/\r\n?/g, '\n')
      const own = { content, lines: content.split('\n'), text: parseSkillText(content) }
      return { ...outer, ...own, mainFile: path, hasBom: false, texts: new Map() }
    })
}

/** A skill may be listed well and still fail to load, on a command that the agent runs first. */
function withApproval(loaded: Loaded, { template }: Profile, { text }: SkillSource): Loaded {
  const refused = template?.commandsIn(text).find(({ needsApproval }) => needsApproval)
  if (!refused || loaded.result === 'dropped') return loaded
  const why = phrase('loading.needs-approval', { line: refused.line, command: clip(refused.command, 60) })
  return { ...loaded, result: 'needs-approval', reason: sentences(why, loaded.reason) }
}

function loadedIn(profile: Profile, skill: SkillSource, inner: readonly SkillSource[]): Loaded {
  const folder = basename(skill.folder)
  const own = skill.mainFile === SKILL_FILE ? profile.load(skill, folder) : dropped(WHY.wrongFileName)
  const others = (profile.listsInnerSkills ? inner : []).flatMap((each) => {
    const { preview } = profile.load(each, posix.join(folder, posix.dirname(each.mainFile)))
    return preview ? { file: each.mainFile, preview } : []
  })
  if (others.length === 0) return own
  const files = others.map(({ file }) => file)
  const reason = sentences(own.reason, phrase('loading.inner-skills', { files, count: files.length }))
  return { ...own, reason, preview: [own, ...others].flatMap(({ preview }) => preview ?? []).join('\n') }
}

export const loadingsOf = memo((skill: SkillSource): Loading[] => {
  const inner = innerSkills(skill)
  return PROFILES.map((profile) => ({
    agent: profile.id,
    name: profile.name,
    version: profile.version,
    ...withApproval(loadedIn(profile, skill, inner), profile, skill),
  }))
})
