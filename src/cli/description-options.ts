import { Option, type Command } from 'commander'
import { LIMITS } from '../domain/model/limits'
import { DEFAULT_ROUNDS } from '../domain/model/plan'
import { exitWith } from './action'
import { helpText } from './help'
import { whole } from './run-options'

/** The options of `run` that choose an agent and its settings, and say how to sample. */
const AS_IN_RUN = [
  ...['agent', 'model', 'effort', 'samples', 'concurrency', 'timeout'],
  ...['setup', 'with', 'rule', 'mcp', 'sendDescriptions', 'allowCommands', 'allowNetwork', 'runUnconfined'],
]

export function addDescriptionCommand(program: Command): void {
  const command = program
    .command('description')
    .description(helpText('describe.help'))
    .argument('<skill>', helpText('help.one-skill'))
    .addOption(new Option('--try <text>', helpText('describe.help.try')).conflicts(['improve', 'rounds']))
    .option('--improve', helpText('describe.help.improve'))
    .option(
      '--rounds <n>',
      helpText('describe.help.rounds', { rounds: DEFAULT_ROUNDS }),
      whole(LIMITS.improvementRounds),
    )
    .addOption(new Option('--library <folder>', helpText('describe.help.library')).conflicts('with'))
    .option('--apply', helpText('describe.help.apply'))
    .option('--dry-run', helpText('help.run.dry-run'))
    .option('--json', helpText('help.json'))
    .action(exitWith(async () => (await import('./description')).description))
  for (const option of program.commands.find((each) => each.name() === 'run')?.options ?? [])
    if (AS_IN_RUN.includes(option.attributeName())) command.addOption(option)
}
