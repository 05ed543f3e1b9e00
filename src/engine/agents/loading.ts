import { basename, posix } from 'node:path'
import type { Loading } from '../../domain/model/loading'
import { memo } from '../../domain/model/memo'
import { clip } from '../../domain/model/words'
import { phrase, sentences } from '../../messages/phrase'
import { maskSecrets } from '../secrets/shapes'
import { SKILL_FILE } from '../skills/discovery'
import { parseSkillText, textField } from '../skills/front-matter'
import type { SkillSource } from '../skills/source'
import { lostWhenOf } from '../skills/when'
import { dropped, passage, WHY, type Loaded, type Profile } from './profile'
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

function withUnread(loaded: Loaded, { text }: SkillSource): Loaded {
  const isUnread = loaded.passages.length > 0 && loaded.passages.every(({ field }) => field !== 'when_to_use')
  if (!isUnread || !textField(text, 'when_to_use')) return loaded
  return { ...loaded, reason: sentences(loaded.reason, phrase('loading.ignores-when-to-use')) }
}

/** A cut may fall inside a secret, and neither half would then be known for one. */
function withoutSecrets(loaded: Loaded): Loaded {
  let { preview } = loaded
  const passages = loaded.passages.map(({ field, kept, lost }) => {
    const whole = maskSecrets(kept + lost)
    const safe = passage(field, whole, lost ? Math.min(maskSecrets(kept).length, whole.length - 1) : whole.length)
    preview &&= preview.replace(kept, () => safe.kept)
    return safe
  })
  return { ...loaded, passages, preview: preview && maskSecrets(preview) }
}

function loadedIn(profile: Profile, skill: SkillSource, inner: readonly SkillSource[]): Loaded {
  const folder = basename(skill.folder)
  const isFound = skill.mainFile === SKILL_FILE || profile.takesOtherFileNames
  const own = isFound ? profile.load(skill, folder) : dropped(WHY.wrongFileName)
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
  const head = skill.lines.slice(0, skill.text.bodyOffset).join('\n')
  const hasSecret = maskSecrets(head) !== head
  return PROFILES.map((profile) => {
    const found = withApproval(withUnread(loadedIn(profile, skill, inner), skill), profile, skill)
    const loaded = hasSecret ? withoutSecrets(found) : found
    const { id: agent, name, version } = profile
    return { agent, name, version, ...loaded, lostWhen: lostWhenOf(loaded.passages) }
  })
})
