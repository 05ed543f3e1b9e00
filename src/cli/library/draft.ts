import { AGENT_NAMES } from '../../domain/model/agent'
import { oneLine } from '../../domain/model/words'
import { readSkillContent } from '../../engine/skills/content'
import { say } from '../../messages/say'
import { choiceIn, draftFor, printDrafts, type DraftOptions, type Outcome } from '../draft'
import { print, tell, type Exit } from '../output'
import { untilCancelled } from '../signals'
import { brokenEntry, printEntries, worstExit, type Entry } from './entries'
import { pathIn, type Selection } from './selection'
import { problemLines } from './table'

interface Drafted extends Entry {
  readonly outcome?: Outcome
}

/** Each skill's drafts are a YAML document of their own. */
function printEntry(library: Selection, { path, outcome, error }: Drafted): void {
  print(`--- # ${oneLine(pathIn(library, path))}`)
  if (outcome) printDrafts(outcome)
  if (error) tell(problemLines(error).join('\n'))
}

/** One skill after another, each saved and printed at once, so that Ctrl+C loses nothing that was paid for. */
export async function draftLibrary(library: Selection, options: DraftOptions): Promise<Exit> {
  const choice = choiceIn(options)
  const count = library.folders.length
  if (count > 0) tell(say('draft.asking-each', { name: AGENT_NAMES[options.agent], count }))
  async function draftedAt(path: string, signal: AbortSignal): Promise<Drafted> {
    try {
      const skill = readSkillContent(path)
      return { path, name: skill.name, ...(await draftFor(skill, choice, options, signal)) }
    } catch (error) {
      return brokenEntry(path, error)
    }
  }
  const entries: Drafted[] = []
  await untilCancelled(async (signal) => {
    for (const folder of library.folders) {
      const entry = await draftedAt(folder, signal)
      entries.push(entry)
      if (!options.json) printEntry(library, entry)
    }
  })
  if (options.json) await printEntries(entries, ({ outcome }) => outcome)
  return worstExit(entries)
}
