import { Option, type Command } from 'commander'
import { CLI_AGENT_IDS } from '../domain/model/agent'
import { PLACE_IDS } from '../domain/model/place'
import { exitWith } from './action'
import { helpText } from './help'
import { parsePlaces } from './places'

/** Those that get a skill its first cases. */
export function addStartCommands(program: Command): void {
  program
    .command('init')
    .description(helpText('help.init'))
    .argument('[path]', helpText('help.init.path'))
    .option('--json', helpText('help.json'))
    .action(exitWith(async () => (await import('./init')).init))
  program
    .command('draft')
    .description(helpText('help.draft'))
    .argument('<skill>', helpText('help.skill-or-library'))
    .addOption(new Option('--agent <id>', helpText('help.draft.agent')).choices(CLI_AGENT_IDS).makeOptionMandatory())
    .option('--model <name>', helpText('help.draft.model'))
    .option('--effort <level>', helpText('help.draft.effort'))
    .option('--save', helpText('help.draft.save'))
    .option('--changed <ref>', helpText('help.changed'))
    .option('--json', helpText('help.json'))
    .action(exitWith(async () => (await import('./library')).draft))
  program
    .command('mock')
    .description(helpText('help.mock'))
    .argument('<skill>', helpText('help.one-skill'))
    .requiredOption('--mcp <file>', helpText('help.mock.mcp'))
    .requiredOption('--server <name>', helpText('help.mock.server'))
    .option('--call <call>', helpText('help.mock.call'), (text, earlier: string[] = []) => [...earlier, text])
    .option('--out <folder>', helpText('help.mock.out'))
    .option('--yes', helpText('help.mock.yes'))
    .option('--json', helpText('help.json'))
    .action(exitWith(async () => (await import('./mock')).mock))
}

/** Those that follow its runs. */
export function addFinishCommands(program: Command): void {
  program
    .command('compare')
    .description(helpText('help.compare'))
    .argument('<skill>', helpText('help.skill-or-library'))
    .argument('[before]', helpText('help.compare.before'))
    .argument('[after]', helpText('help.compare.after'))
    .option('--changed <ref>', helpText('help.changed'))
    .option('--json', helpText('help.json'))
    .action(exitWith(async () => (await import('./library')).compare))
  program
    .command('sign-off')
    .description(helpText('help.sign-off'))
    .argument('<skill>', helpText('help.skill-or-library'))
    .requiredOption('--tester <name>', helpText('help.sign-off.tester'))
    .option('--note <text>', helpText('help.sign-off.note'))
    .option('--waive <id=reason>', helpText('help.sign-off.waive'), (text, earlier: string[] = []) => [
      ...earlier,
      text,
    ])
    .option('--revision <id>', helpText('help.sign-off.revision'))
    .option('--save', helpText('help.sign-off.save'))
    .option('--changed <ref>', helpText('help.changed'))
    .option('--json', helpText('help.json'))
    .action(exitWith(async () => (await import('./library')).signOff))
  program
    .command('save-reviews')
    .description(helpText('help.save-reviews'))
    .argument('<skill>', helpText('help.skill-or-library'))
    .option('--json', helpText('help.json'))
    .action(exitWith(async () => (await import('./save-reviews')).saveReviewsOf))
  program
    .command('pack')
    .description(helpText('help.pack'))
    .argument('<path>', helpText('help.pack.path'))
    .requiredOption('--out <file>', helpText('help.pack.out'))
    .option('--for <site>', helpText('help.pack.for', { places: PLACE_IDS }), parsePlaces)
    .option('--changed <ref>', helpText('help.changed'))
    .option('--json', helpText('help.json'))
    .action(exitWith(async () => (await import('./pack')).pack))
}
