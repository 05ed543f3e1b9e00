import { join } from 'node:path'
import type { PlaceId } from '../domain/model/place'
import { bySeverity, type Finding } from '../domain/model/skill'
import { readZip, whileUnpacked, type Zip } from '../engine/zips'
import { allOf, problem } from '../messages/phrase'
import type { Entry } from './check-entry'

/** They take a zip only if the skill is in its one top folder. */
const NEED_TOP_FOLDER: readonly PlaceId[] = ['claude-ai', 'claude-api', 'openai']

/** Every text that names the temporary copy names the zip instead. */
function relocated<Value>(value: Value, copy: string, zip: string): Value {
  const text = JSON.stringify(value, (_key, each: unknown) =>
    typeof each === 'string' ? each.replaceAll(copy, () => zip) : each,
  )
  return JSON.parse(text) as Value
}

/** In a folder, a file of keys stays on its owner's machine. In a zip it goes to everyone. */
function asShipped(finding: Finding): Finding {
  const { rule, file } = finding
  const leak = rule === 'private-file' && ({ severity: 'error', ...problem('zip.holds-keys', { file }) } as const)
  return { ...finding, ...leak, fix: undefined }
}

function withLayout(entry: Entry, { files, wrapper }: Zip, root: string): Entry {
  const tops = new Set(files.map(({ path }) => path.split('/')[0] ?? ''))
  if (!wrapper && tops.size === 1 && entry.path === join(root, ...tops)) return entry
  const strict = entry.places.filter(({ place }) => NEED_TOP_FOLDER.includes(place))
  const named = strict.flatMap(({ declared, name }) => (declared ? [name] : []))
  const fault = problem('zip.no-top-folder', { places: allOf(strict.map(({ name }) => name)) })
  const finding: Finding = { rule: 'publish', severity: 'error', file: 'SKILL.md', line: 1, excerpt: '', ...fault }
  return {
    ...entry,
    findings: named.length > 0 ? [...entry.findings, finding] : entry.findings,
    places: entry.places.map((each) =>
      strict.includes(each) ? { ...each, result: 'refused', reasons: [...each.reasons, fault.message] } : each,
    ),
  }
}

/** Has `checkAll` look at a temporary copy, and reports on the zip itself. */
export async function checkZip<Checked extends { readonly entries: readonly Entry[] }>(
  path: string,
  checkAll: (folder: string) => Promise<Checked>,
): Promise<Checked> {
  const zip = await readZip(path)
  return whileUnpacked(zip, async (root) => {
    const checked = await checkAll(root)
    const entries = checked.entries
      .map((entry) => withLayout(entry, zip, root))
      .map((entry) => ({ ...entry, findings: bySeverity(entry.findings.map(asShipped)) }))
    return relocated({ ...checked, entries }, root, path)
  })
}
