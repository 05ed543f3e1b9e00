import { Refusal } from '../domain/model/problem'
import type { Run } from '../domain/model/run'

/** The id of the one run that begins with what was given. */
export function runNamed(given: string, runs: readonly Pick<Run, 'id'>[], skillName: string): string {
  const [found, another] = runs.filter(({ id }) => id.startsWith(given))
  if (found && !another) return found.id
  const ids = runs.slice(0, 5).map(({ id }) => id)
  throw new Refusal(`“${given}” does not name one run of ${skillName}.`, `Its latest are ${ids.join(', ')}.`)
}
