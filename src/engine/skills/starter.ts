import { lstatSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { causeOf, refusal } from '../../messages/problem'
import { say, type Code } from '../../messages/say'
import { readCases } from '../cases'
import { SETTINGS_FILES } from './settings'
import { skillNameAt } from './source'

export interface Started {
  readonly path: string
  /** False for a file that was there already, and was left as it is. */
  readonly created: boolean
}

const comment = (code: Code): string => say(code).replace(/^/gm, '# ')

/** All of it is comments. Even uncommented, a prompt that is left empty is a fault, and so never a case that passes. */
// Not translated: the keys of a file.
const casesText = (): string => `${comment('init.cases.about')}
cases:
#  - id: typical-request
#    prompt: ''  ${comment('init.cases.trigger')}
#    should_trigger: true
#    expected:
#      contains: []  ${comment('init.cases.contains')}
#      checklist: []  ${comment('init.cases.checklist')}
#  - id: near-miss
#    prompt: ''  ${comment('init.cases.no-trigger')}
#    should_trigger: false
`

/** All of it is comments, so the defaults and a library's settings still hold. */
// Not translated: the keys of a file.
const settingsText = (): string => `${comment('init.settings.about')}

${comment('init.settings.targets')}
# targets:
#   - agent: claude

${comment('init.settings.gate')}
# gate:
#   reviews: true
#   min_trigger_rate: 90%
#   max_false_trigger_rate: 5%

${comment('init.settings.publish')}
# publish: [claude-ai]
`

/** The first of `names` is written, unless one of them is there, if only as a broken link. */
function create(folder: string, names: readonly string[], text: string): Started {
  const paths = names.map((name) => join(folder, name))
  const existing = paths.find((path) => lstatSync(path, { throwIfNoEntry: false }))
  if (existing) return { path: existing, created: false }
  const [path = ''] = paths
  try {
    writeFileSync(path, text, { flag: 'wx' })
  } catch (error) {
    throw refusal('init.not-written', { path, cause: causeOf(error) })
  }
  return { path, created: true }
}

/** A skill that keeps its cases in another file gets no second one. */
export function startCases(folder: string): Started {
  const file = readCases(folder, skillNameAt(folder)).cases[0]?.source?.file
  return file ? { path: join(folder, file), created: false } : create(folder, ['cases.yaml', 'cases.yml'], casesText())
}

export function startSettings(folder: string): Started {
  return create(folder, SETTINGS_FILES, settingsText())
}
