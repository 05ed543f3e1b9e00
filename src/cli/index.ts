import { CommanderError } from 'commander'
import { dataFolder } from '../engine/paths'
import { noteDamage } from '../engine/store/damage'
import { problemOf } from '../messages/problem'
import { words } from '../messages/say'
import { programOf } from './commands'
import { chooseLanguage } from './language'
import { EXIT, printJson, tell } from './output'
import { usageProblem } from './usage'

async function fail(error: unknown): Promise<void> {
  const isUsage = error instanceof CommanderError
  if (isUsage && error.exitCode === 0) return
  noteDamage(error, dataFolder())
  const problem = isUsage ? usageProblem(error) : problemOf(error)
  if (process.argv.includes('--json')) await printJson(() => ({ error: problem }))
  tell(`${words(problem.message)}\n${words(problem.remedy)}`)
  process.exitCode = EXIT.badInput
}

chooseLanguage()
  .then((given) => programOf(given).parseAsync())
  .catch(fail)
