import { refusal } from '../messages/problem'
import { dataFolder } from '../engine/paths'

/** The id of the one run that begins with what was given, or of the latest. `runs` are newest first. */
export function runNamed(given: string, runs: readonly { id: string; isAside: 0 | 1 }[], skillName: string): string {
  const latest = runs.find(({ isAside }) => !isAside) ?? runs[0]
  if (!latest) throw refusal('cli.no-runs', { name: skillName, folder: dataFolder() })
  const [found, another] = given === 'latest' ? [latest] : runs.filter(({ id }) => id.startsWith(given))
  if (found && !another) return found.id
  const ids = runs.slice(0, 5).map(({ id }) => id)
  throw refusal('cli.unknown-run', { given, name: skillName, ids })
}
