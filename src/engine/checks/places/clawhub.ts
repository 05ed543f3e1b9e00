import ignore from 'ignore'
import { basename } from 'node:path'
import { problem } from '../../../messages/phrase'
import { lineAt } from '../../files/text'
import type { SkillFile } from '../../skills/files'
import { textField } from '../../skills/front-matter'
import { lineOfField, type Subject } from '../rule'
import { fileName } from '../rules/file-name'
import { largeFiles, MB, tooLarge, type Fault } from './fault'
import { errorsOf } from './specification'

const BRANDS = 'openclaw|clawhub|clawd|clawdbot|onlycrabs|soulhub|official|staff|admin|moderator'
const PROTECTED = new RegExp(`^(${BRANDS})$|^(${BRANDS}|verified)-|-(${BRANDS}|verified)$`)
// Not translated: names that are matched.
const RESERVED = new Set(
  `about account-banned api auth blog callback cli contact create dashboard delete doc docs edit explore false health help
  home import internal legal login logout management mod new news null oauth orgs owner packages plugins pricing privacy
  private public publish publish-plugin publish-skill publishers register remove root search self settings signin signout
  signup skills souls stars status support system team terms true undefined update upload users`.split(/\s+/),
)
const SEMVER = /^v?(0|[1-9]\d*)(\.(0|[1-9]\d*)){2}(-[\da-z.-]+)?(\+[\da-z.-]+)?$/i
const PLUGIN_MANIFEST = /^(openclaw\.plugin\.json|\.(claude|codex|cursor)-plugin\/plugin\.json)$/
const IGNORE_FILES = ['.gitignore', '.clawhubignore', '.clawdhubignore']
const READS_KEY = /(?:environ(?:\.get\(|\[)|getenv\(|process\.env[.[])["']?([A-Z\d_]+_(?:KEY|TOKEN|SECRET|PASSWORD))\b/g
const LEAST_CHARACTERS = 140

/** ClawHub's command makes the slug from the folder's name. */
function inSlug({ folder }: Subject): Fault[] {
  const slug = (
    basename(folder)
      .toLowerCase()
      .match(/[a-z\d]+/g) ?? []
  ).join('-')
  if (slug.length < 3 || slug.length > 96) return [{ line: 1, ...problem('finding.publish.no-slug') }]
  return RESERVED.has(slug) || PROTECTED.test(slug)
    ? [{ line: 1, ...problem('finding.publish.reserved-slug', { slug }) }]
    : []
}

function inVersion(skill: Subject): Fault[] {
  const { version, fields } = skill.text
  if (version === null || SEMVER.test(version)) return []
  const line = lineOfField(skill, fields.has('version') ? 'version' : 'metadata')
  return [{ line, ...problem('finding.publish.not-semantic', { version }) }]
}

function inSizes({ files, texts }: Subject): Fault[] {
  const faultsOf = (sent: readonly SkillFile[]): Fault[] => [...largeFiles(sent, 10 * MB), ...tooLarge(sent, 50 * MB)]
  if (faultsOf(files).length === 0) return []
  const ignored = ignore().add(IGNORE_FILES.map((name) => texts.get(name)?.text ?? '').join('\n'))
  return faultsOf(files.filter(({ path, isLink }) => !isLink && !/(^|\/)\./.test(path) && !ignored.ignores(path)))
}

/** What ClawHub's review may object to. The outcome also depends on the publisher's account. */
function cautions(skill: Subject): Fault[] {
  const faults: Omit<Fault, 'isCaution'>[] = []
  const declared = JSON.stringify(skill.text.fields.get('metadata')?.value ?? '')
  const seen = new Set<string>()
  for (const { path: file, text } of skill.scripts.filter(({ path }) => !skill.belonging.leftOut.has(path))) {
    for (const { 1: variable = '', index } of text.matchAll(READS_KEY)) {
      if (declared.includes(`"${variable}"`) || seen.has(variable)) continue
      seen.add(variable)
      faults.push({
        file,
        line: lineAt(text, index),
        ...problem('finding.publish.undeclared-variable', { file, variable }),
      })
    }
  }
  if (!/^MIT-0$/i.test(textField(skill.text, 'license')?.trim() ?? 'MIT-0')) {
    faults.push({ line: lineOfField(skill, 'license'), ...problem('finding.publish.licence') })
  }
  if (skill.text.body.replace(/\s/g, '').length < LEAST_CHARACTERS) {
    faults.push({
      line: skill.text.bodyOffset + 1,
      ...problem('finding.publish.too-short', { least: LEAST_CHARACTERS }),
    })
  }
  return faults.map((fault) => ({ ...fault, isCaution: true }))
}

export function clawhub(skill: Subject): Fault[] {
  return [
    ...(/^skill\.md$/i.test(skill.mainFile) ? [] : errorsOf(fileName, skill)),
    ...inSlug(skill),
    ...inVersion(skill),
    ...inSizes(skill),
    ...skill.files
      .filter(({ path }) => PLUGIN_MANIFEST.test(path))
      .map(({ path: file }) => ({ file, line: 1, ...problem('finding.publish.is-plugin', { file }) })),
    ...(skill.places.includes('clawhub') ? cautions(skill) : []),
  ]
}
