import type { Loading } from '../../domain/model/loading'
import { characterCount } from '../../domain/model/words'
import type { SkillSource } from '../skills/source'
import { loadedSkill, TRAITS, type LoadedSkill, type Trait } from '../skills/traits'
import type { Profile } from './profile'
import { PROFILES } from './profiles'

function loadingIn(
  loader: Profile,
  skill: LoadedSkill,
  source: SkillSource,
): Omit<Loading, 'agent' | 'name' | 'version'> {
  const among = (traits: readonly Trait[] = []): Trait | undefined =>
    traits.find((trait) => skill.traits.includes(trait))
  const dropped = among(loader.drops)
  const whyDropped = dropped ? TRAITS[dropped] : loader.optOuts?.(source)[0]?.reason
  if (whyDropped) return { result: 'dropped', cutAt: null, reason: whyDropped, preview: null }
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

export function loadingsOf(source: SkillSource): Loading[] {
  const skill = loadedSkill(source)
  return PROFILES.map((profile) => ({
    agent: profile.id,
    name: profile.name,
    version: profile.version,
    ...loadingIn(profile, skill, source),
  }))
}
