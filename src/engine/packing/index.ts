import { existsSync, realpathSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { ZIP_NAME, type Pack } from '../../domain/model/pack'
import type { PlaceId } from '../../domain/model/place'
import { bySeverity, type Finding } from '../../domain/model/skill'
import { problemOf, refusal, Refusal } from '../../messages/problem'
import { checkFolder, findingOf, type CheckContext } from '../checks'
import type { Inspection } from '../checks/inspect'
import type { Subject } from '../checks/rule'
import { publish } from '../checks/rules/publish'
import { hashOf } from '../files/hash'
import type { Environment } from '../process/environment'
import { SKILL_FILE } from '../skills/discovery'
import { readZip, whileUnpacked } from '../zips'
import { archiveOf } from './archive'
import { leaksIn } from './leaks'
import { strayCaseFiles } from './strays'

interface Packing {
  readonly parsers: CheckContext['parsers']
  readonly env: Environment
  /** Besides those in the skill's settings. */
  readonly places: readonly PlaceId[]
}

/** `content` is null when the pack is refused. */
export type Packed = Pack & { readonly content: Buffer | null }

/** They are about what a pack leaves out on purpose, or are replaced by the search for leaks. */
const NOT_ABOUT_PACKS = ['case-coverage', 'secret']

const isError = ({ severity }: Finding): boolean => severity === 'error'
const errorOf = (error: unknown): Finding => ({
  ...{ rule: 'readable', severity: 'error', file: SKILL_FILE, line: 1, excerpt: '' },
  ...problemOf(error),
})

async function checkUnpacked(folder: string, source: Subject, { parsers, env, places }: Packing): Promise<Finding[]> {
  // The pack has no settings, but the author's choice of rules still holds.
  const rules = Object.entries(source.settings.rules).map(([id, { severity, max, min }]) => [
    id,
    { severity, max, min },
  ])
  writeFileSync(join(folder, 'skillwalk.yaml'), JSON.stringify({ rules: Object.fromEntries(rules) as object }))
  const sites = [...source.settings.publish, ...places].filter((place) => place !== 'marketplace')
  const { findings, subject } = await checkFolder(folder, { parsers, places: sites, reviewed: () => new Map() })
  return [
    ...findings.filter(({ rule, file }) => !NOT_ABOUT_PACKS.includes(rule) && file !== 'skillwalk.yaml'),
    ...(subject ? leaksIn(subject, source.folder, env) : []),
  ]
}

/** What only the skill's own folder shows: what it needs from outside, what could not be read, and its marketplace. */
function seenInPlace({ findings }: Inspection['skill'], source: Subject, places: readonly PlaceId[]): Finding[] {
  const outside = findings
    .filter(({ rule, severity }) =>
      `${rule} ${severity}`.match(/^(readable warning|leaves-skill note|case-file warning|settings error)$/),
    )
    .map((finding): Finding => ({ ...finding, severity: 'warning' }))
  const unlisted = places.includes('marketplace') ? publish.check({ ...source, places: ['marketplace'] }, {}) : []
  return [...outside, ...strayCaseFiles(source), ...unlisted.map((report) => findingOf(publish.id, report, source))]
}

/** Zips the inspected revision in memory, then unpacks and checks that zip. It writes nothing that lasts. */
export async function packSkill({ skill, subject, snapshot }: Inspection, packing: Packing): Promise<Packed> {
  const { name, revision, leftOut } = skill
  const files = snapshot?.files.map(({ path }) => path) ?? []
  const result = (found: readonly Finding[], made: Buffer | null): Packed => {
    // A fix would be made to the copy.
    const findings = bySeverity(found).map((finding) => ({ ...finding, fix: undefined }))
    const content = findings.some(isError) ? null : made
    const zip = content && { bytes: content.length, sha256: hashOf(content) }
    return { name, revision, zip, files, leftOut, findings, content }
  }
  if (!subject || !snapshot)
    return result(skill.findings.some(isError) ? skill.findings.filter(isError) : [errorOf(skill.problem)], null)
  const content = archiveOf(subject, snapshot)
  try {
    const found = await whileUnpacked(await readZip(`${name}.zip`, content), (root) =>
      checkUnpacked(join(root, name.normalize('NFC')), subject, packing),
    )
    return result([...found, ...seenInPlace(skill, subject, packing.places)], content)
  } catch (error) {
    if (!(error instanceof Refusal)) throw error
    return result([errorOf(error)], null)
  }
}

/** An earlier pack may be replaced, but no file of the skill's own. */
export function assertPackPath(path: string, { subject }: Inspection): void {
  if (!ZIP_NAME.test(path) || statSync(path, { throwIfNoEntry: false })?.isFile() === false)
    throw refusal('pack.bad-out', { path })
  const real = existsSync(path) && realpathSync.native(path)
  if (subject?.belonging.files.some(({ realPath }) => realPath === real)) throw refusal('pack.own-file', { path })
}
