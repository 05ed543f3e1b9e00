import { basename } from 'node:path'
import { LIMITS } from '../../domain/model/limits'
import type { PlaceId } from '../../domain/model/place'
import { bySeverity, type Finding, type Fix } from '../../domain/model/skill'
import { clip } from '../../domain/model/words'
import { problemOf } from '../../messages/problem'
import { hashOfParts } from '../files/hash'
import { isInside } from '../paths'
import { maskSecrets } from '../secrets/shapes'
import { readSkillContent, type SkillContent } from '../skills/content'
import { SKILL_FILE } from '../skills/discovery'
import { takeSnapshot } from '../skills/revision'
import type { SkillSettings } from '../skills/settings'
import type { Mend } from './fixes/edits'
import { masked } from './masked'
import { mentionsIn } from './mentions'
import type { Report, Reviewed, Subject } from './rule'
import { RULES } from './rules'
import { readScripts } from './scripts'
import type { Parsers } from './syntax'

export interface CheckContext {
  readonly parsers: Parsers
  /** By the skill's folder, or else its name. */
  readonly reviewed: () => ReadonlyMap<string, Reviewed>
  /** Publishing sites to check for, in addition to those in each skill's settings. */
  readonly places?: readonly PlaceId[]
}

export interface Checked {
  readonly name: string
  readonly findings: readonly Finding[]
  /** Null when the skill cannot be read at all. The one finding then says why. */
  readonly subject: Subject | null
}

/** Null when the settings turn the rule off. */
export function tuned(finding: Finding, { rules }: Pick<SkillSettings, 'rules'>): Finding | null {
  const severity = rules[finding.rule]?.severity ?? finding.severity
  return severity === 'off' ? null : { ...finding, severity }
}

/** The text of a file, unless it holds the user's keys. */
export function shownText({ texts, belonging }: SkillContent, file: string): string | undefined {
  return belonging.leftOut.get(file) === 'private' ? undefined : texts.get(file)?.text
}

function offered(mend: Mend, file: string, skill: SkillContent): Fix | undefined {
  const source = skill.texts.get(file)
  // A link may lead out of the skill, and a preview would show a secret again.
  if (!source || !isInside(source.realPath, skill.folder) || maskSecrets(mend.before) !== mend.before) return undefined
  return { ...mend, id: hashOfParts([file, JSON.stringify(mend), source.text]).slice(0, 16) }
}

export function findingOf(rule: string, report: Report, skill: SkillContent): Finding {
  const { file = skill.mainFile, fix } = report
  const lines = file === skill.mainFile ? skill.lines : shownText(skill, file)?.split('\n', report.line)
  const line = lines?.[report.line - 1] ?? ''
  return {
    rule,
    ...report,
    file,
    message: masked(report.message),
    remedy: masked(report.remedy),
    excerpt: clip(maskSecrets(line).trimEnd(), 300),
    fix: fix && offered(fix, file, skill),
  }
}

async function changedSince(source: SkillContent, context: CheckContext): Promise<Reviewed | null> {
  const known = context.reviewed()
  const reviewed = known.get(source.folder) ?? known.get(source.name)
  if (!reviewed || source.text.fault) return null
  // A skill that cannot be copied has a finding of its own.
  const snapshot = await takeSnapshot(source).catch(() => null)
  return snapshot && snapshot.revision.id !== reviewed.revision.id ? reviewed : null
}

async function gather(folder: string, context: CheckContext): Promise<Subject> {
  const content = readSkillContent(folder)
  const scripts = await readScripts(content, context.parsers)
  const places = [...content.settings.publish, ...(context.places ?? [])]
  return {
    ...content,
    places,
    scripts,
    mentions: mentionsIn(content),
    changedSince: await changedSince(content, context),
  }
}

/** Runs every rule on one skill. It never throws, so that one skill cannot stop a library. */
export async function checkFolder(folder: string, context: CheckContext): Promise<Checked> {
  try {
    const subject = await gather(folder, context)
    const findings = RULES.flatMap((rule) =>
      rule
        .check(subject, subject.settings.rules[rule.id] ?? {})
        .slice(0, LIMITS.findingsOfOneRule)
        .flatMap((report) => tuned(findingOf(rule.id, report, subject), subject.settings) ?? []),
    )
    return { name: subject.name, findings: bySeverity(findings), subject }
  } catch (error) {
    const place = { rule: 'readable', severity: 'error', file: SKILL_FILE, line: 1, excerpt: '' } as const
    return { name: basename(folder), findings: [{ ...place, ...problemOf(error) }], subject: null }
  }
}
