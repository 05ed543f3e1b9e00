import { Command, Option } from 'commander'
import { version } from '../../package.json'
import { RECORD_FORMATS } from '../domain/contract/record-formats'
import { CLI_AGENT_IDS } from '../domain/model/agent'
import { CASE_FORMATS } from '../domain/model/case'
import { LANGUAGES, type Language } from '../domain/model/language'
import { PLACE_IDS } from '../domain/model/place'
import { anyOf, phrase } from '../messages/phrase'
import { exitWith } from './action'
import { addFinishCommands, addStartCommands } from './author-commands'
import { addGitHubCommands } from './github'
import { addDescriptionCommand } from './description-options'
import { helpText, TRANSLATED_HELP } from './help'
import { write } from './output'
import { parsePlaces } from './places'
import { refuseRepeats } from './repeats'
import { withRunOptions } from './run-options'
import { BadValue, refuseBadValues } from './usage'

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65535) return Number(text)
  throw new BadValue(phrase('usage.give-port'))
}

function addSkillCommands(program: Command): void {
  program
    .command('check')
    .description(helpText('help.check'))
    .argument('<path>', helpText('help.check.path'))
    .option('--scripts', helpText('help.check.scripts'))
    .option('--allow-network', helpText('help.check.allow-network'))
    .option('--links', helpText('help.check.links'))
    .option('--for <site>', helpText('help.check.for', { places: PLACE_IDS }), parsePlaces)
    .option('--fix', helpText('help.check.fix'))
    .option('--changed <ref>', helpText('help.changed'))
    .option('--notes', helpText('help.check.notes'))
    .option('--json', helpText('help.json'))
    .action(exitWith(async () => (await import('./check')).check))
  program
    .command('cases')
    .description(helpText('help.cases'))
    .argument('<path>', helpText('help.cases.path'))
    .addOption(new Option('--format <format>', helpText('help.cases.format')).choices(CASE_FORMATS).conflicts('json'))
    .option('--changed <ref>', helpText('help.changed'))
    .option('--out <path>', helpText('help.cases.out'))
    .option('--json', helpText('help.json'))
    .action(exitWith(async () => (await import('./library')).cases))
  withRunOptions(program.command('run'))
    .description(helpText('help.run'))
    .argument('<skill>', helpText('help.skill-or-library'))
    .option('--json', helpText('help.json'))
    .action(exitWith(async () => (await import('./library')).run))
}

function addReleaseCommands(program: Command): void {
  program
    .command('export')
    .description(helpText('help.export'))
    .argument('<skill>', helpText('help.export.skill'))
    .option('--run <id>', helpText('help.export.run'))
    .addOption(
      new Option('--format <format>', helpText('help.export.format')).choices(RECORD_FORMATS).makeOptionMandatory(),
    )
    .option('--out <file>', helpText('help.export.out'))
    .option('--changed <ref>', helpText('help.changed'))
    .option('--no-mask', helpText('help.export.no-mask'))
    .action(exitWith(async () => (await import('./library')).exportRecord))
  program
    .command('import')
    .description(helpText('help.import'))
    .argument('<record...>', helpText('help.import.record'))
    .option('--into <folder>', helpText('help.import.into'))
    .option('--json', helpText('help.json'))
    .action(exitWith(async () => (await import('./import')).importFiles))
  program
    .command('gate')
    .description(helpText('help.gate'))
    .argument('<skill>', helpText('help.skill-or-library'))
    .option('--changed <ref>', helpText('help.changed'))
    .option('--signed-off', helpText('help.gate.signed-off'))
    .option('--json', helpText('help.json'))
    .action(exitWith(async () => (await import('./library')).gate))
}

/** `given` is the language that the user named, which the app then takes too. */
export function programOf(given: Language | null): Command {
  const program = new Command('skillwalk')
    .description(helpText('help.program'))
    .option('--lang <language>', helpText('help.lang', { languages: anyOf(LANGUAGES) }))
    .version(version, undefined, helpText('help.version'))
    .helpOption('-h, --help', helpText('help.help'))
    .configureHelp(TRANSLATED_HELP)
    .exitOverride()
    .configureOutput({ writeOut: write, outputError: () => undefined })
    .hook('preAction', (root, command) => {
      if (given && (command === root || command.name() === 'serve')) process.env.SKILLWALK_LANG = given
    })
    .argument('[folder]', helpText('help.folder'))
    .action(exitWith(async () => (await import('./open')).open))
  program
    .command('serve')
    .description(helpText('help.serve'))
    .argument('[folder]', helpText('help.folder'))
    .option('--port <number>', helpText('help.serve.port'), parsePort)
    .option('--json', helpText('help.json'))
    .action(exitWith(async () => (await import('./serve')).serveApp))
  addStartCommands(program)
  addSkillCommands(program)
  addDescriptionCommand(program)
  addReleaseCommands(program)
  addFinishCommands(program)
  program
    .command('doctor')
    .description(helpText('help.doctor'))
    .addOption(new Option('--try <agent>', helpText('help.doctor.try')).choices(CLI_AGENT_IDS))
    .option('--model <name>', helpText('help.doctor.model'))
    .option('--report <file>', helpText('help.doctor.report'))
    .option('--json', helpText('help.json'))
    .action(exitWith(async () => (await import('./doctor')).doctor))
  addGitHubCommands(program)
  refuseBadValues(program)
  refuseRepeats(program)
  return program
}
