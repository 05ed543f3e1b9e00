import ignore from 'ignore'
import { basename } from 'node:path'
import { lineAt } from '../../files/text'
import type { SkillFile } from '../../skills/files'
import { textField } from '../../skills/front-matter'
import { lineOfField, type Subject } from '../rule'
import { fileName } from '../rules/file-name'
import { largeFiles, MB, tooLarge, type Fault } from './fault'
import { errorsOf } from './specification'

const BRANDS = 'openclaw|clawhub|clawd|clawdbot|onlycrabs|soulhub|official|staff|admin|moderator'
const PROTECTED = new RegExp(`^(${BRANDS})$|^(${BRANDS}|verified)-|-(${BRANDS}|verified)$`)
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

/** Its command makes the slug from the folder's name. */
function inSlug({ folder }: Subject): Fault[] {
  const slug = (
    basename(folder)
      .toLowerCase()
      .match(/[a-z\d]+/g) ?? []
  ).join('-')
  const fault = (message: string): Fault[] => [{ line: 1, message, remedy: 'Rename the skill and its folder.' }]
  if (slug.length < 3 || slug.length > 96)
    return fault('The folder’s name makes no slug of 3 to 96 letters a to z, digits and hyphens.')
  return RESERVED.has(slug) || PROTECTED.test(slug)
    ? fault(`The slug “${slug}”, from the folder’s name, is reserved.`)
    : []
}

function inVersion(skill: Subject): Fault[] {
  const { version, fields } = skill.text
  if (version === null || SEMVER.test(version)) return []
  const line = lineOfField(skill, fields.has('version') ? 'version' : 'metadata')
  return [
    {
      line,
      message: `The version ${version} is not a semantic version.`,
      remedy: 'Write three numbers, such as 1.2.0.',
    },
  ]
}

function inSizes({ files, texts }: Subject): Fault[] {
  const faultsOf = (sent: readonly SkillFile[]): Fault[] => [...largeFiles(sent, 10 * MB), ...tooLarge(sent, 50 * MB)]
  if (faultsOf(files).length === 0) return []
  const ignored = ignore().add(IGNORE_FILES.map((name) => texts.get(name)?.text ?? '').join('\n'))
  return faultsOf(files.filter(({ path, isLink }) => !isLink && !/(^|\/)\./.test(path) && !ignored.ignores(path)))
}

/** What its review goes by, which also depends on the publisher's account. */
function cautions(skill: Subject): Fault[] {
  const faults: Omit<Fault, 'isCaution'>[] = []
  const declared = JSON.stringify(skill.text.fields.get('metadata')?.value ?? '')
  const seen = new Set<string>()
  for (const { path: file, text } of skill.scripts.filter(({ path }) => !skill.belonging.leftOut.has(path))) {
    for (const { 1: variable = '', index } of text.matchAll(READS_KEY)) {
      if (declared.includes(`"${variable}"`) || seen.has(variable)) continue
      seen.add(variable)
      const message = `${file} reads ${variable}, which the front matter does not declare.`
      faults.push({
        file,
        line: lineAt(text, index),
        message,
        remedy: 'List it under `metadata.openclaw.requires.env`.',
      })
    }
  }
  if (!/^MIT-0$/i.test(textField(skill.text, 'license')?.trim() ?? 'MIT-0')) {
    const message = 'It names a licence, but every skill there is published under MIT-0.'
    faults.push({ line: lineOfField(skill, 'license'), message, remedy: 'Remove `license`, or publish it elsewhere.' })
  }
  if (skill.text.body.replace(/\s/g, '').length < LEAST_CHARACTERS) {
    const message = `The instructions have under ${LEAST_CHARACTERS} characters, which is too thin for a new skill.`
    faults.push({ line: skill.text.bodyOffset + 1, message, remedy: 'Say how the skill is used, with an example.' })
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
      .map(({ path: file }) => {
        const message = `${file} makes the folder a plugin, which cannot be published as a skill.`
        return { file, line: 1, message, remedy: 'Move the skill into a folder of its own, under skills/.' }
      }),
    ...(skill.places.includes('clawhub') ? cautions(skill) : []),
  ]
}
