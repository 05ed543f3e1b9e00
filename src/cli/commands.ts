import { Command, Option } from 'commander'
import { version } from '../../package.json'
import { RECORD_FORMATS } from '../domain/contract/record-formats'
import { CLI_AGENT_IDS } from '../domain/model/agent'
import { CASE_FORMATS } from '../domain/model/case'
import { LANGUAGES, type Language } from '../domain/model/language'
import { PLACE_IDS, type PlaceId } from '../domain/model/place'
import { anyOf, phrase } from '../messages/phrase'
import { say } from '../messages/say'
import { TRANSLATED_HELP } from './help'
import { write, type Exit } from './output'
import { refuseRepeats } from './repeats'
import { withRunOptions } from './run-options'
import { BadValue, refuseBadValues } from './usage'

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65535) return Number(text)
  throw new BadValue(phrase('usage.give-port'))
}

function parsePlaces(text: string, earlier: readonly PlaceId[] = []): PlaceId[] {
  const places = text
    .split(',')
    .map((name) => PLACE_IDS.find((id) => id === name.trim().toLowerCase().replace('.', '-')))
  if (places.every((place) => place !== undefined)) return [...earlier, ...places]
  throw new BadValue(phrase('usage.give-places', { places: PLACE_IDS }))
}

/** Each command loads only what it needs. */
const exitWith =
  <Args extends unknown[]>(load: () => Promise<(...args: Args) => Promise<Exit> | Exit>) =>
  async (...args: Args): Promise<void> => {
    process.exitCode = await (await load())(...args)
  }

function addSkillCommands(program: Command): void {
  program
    .command('check')
    .description(say('help.check'))
    .argument('<path>', say('help.check.path'))
    .option('--scripts', say('help.check.scripts'))
    .option('--allow-network', say('help.check.allow-network'))
    .option('--links', say('help.check.links'))
    .option('--for <site>', say('help.check.for', { places: PLACE_IDS }), parsePlaces)
    .option('--fix', say('help.check.fix'))
    .option('--notes', say('help.check.notes'))
    .option('--json', say('help.json'))
    .action(exitWith(async () => (await import('./check')).check))
  program
    .command('cases')
    .description(say('help.cases'))
    .argument('<path>', say('help.cases.path'))
    .addOption(new Option('--format <format>', say('help.cases.format')).choices(CASE_FORMATS).conflicts('json'))
    .option('--out <path>', say('help.cases.out'))
    .option('--json', say('help.json'))
    .action(exitWith(async () => (await import('./cases')).cases))
  withRunOptions(program.command('run'))
    .description(say('help.run'))
    .argument('<skill>', say('help.skill'))
    .option('--json', say('help.json'))
    .action(exitWith(async () => (await import('./run')).run))
}

function addReleaseCommands(program: Command): void {
  program
    .command('export')
    .description(say('help.export'))
    .argument('<skill>', say('help.export.skill'))
    .option('--run <id>', say('help.export.run'))
    .addOption(new Option('--format <format>', say('help.export.format')).choices(RECORD_FORMATS).makeOptionMandatory())
    .option('--out <file>', say('help.export.out'))
    .option('--no-mask', say('help.export.no-mask'))
    .action(exitWith(async () => (await import('./export')).exportRecord))
  program
    .command('import')
    .description(say('help.import'))
    .argument('<record...>', say('help.import.record'))
    .option('--into <folder>', say('help.import.into'))
    .option('--json', say('help.json'))
    .action(exitWith(async () => (await import('./import')).importFiles))
  program
    .command('gate')
    .description(say('help.gate'))
    .argument('<skill>', say('help.skill'))
    .option('--json', say('help.json'))
    .action(exitWith(async () => (await import('./gate')).gate))
}

/** `given` is the language that the user named, which the app then takes too. */
export function programOf(given: Language | null): Command {
  const program = new Command('skillwalk')
    .description(say('help.program'))
    .option('--lang <language>', say('help.lang', { languages: anyOf(LANGUAGES) }))
    .version(version, undefined, say('help.version'))
    .helpOption('-h, --help', say('help.help'))
    .configureHelp(TRANSLATED_HELP)
    .exitOverride()
    .configureOutput({ writeOut: write, outputError: () => undefined })
    .hook('preAction', (root, command) => {
      if (given && (command === root || command.name() === 'serve')) process.env.SKILLWALK_LANG = given
    })
    .argument('[folder]', say('help.folder'))
    .action(exitWith(async () => (await import('./open')).open))
  program
    .command('serve')
    .description(say('help.serve'))
    .argument('[folder]', say('help.folder'))
    .option('--port <number>', say('help.serve.port'), parsePort)
    .option('--json', say('help.json'))
    .action(exitWith(async () => (await import('./serve')).serveApp))
  addSkillCommands(program)
  addReleaseCommands(program)
  program
    .command('doctor')
    .description(say('help.doctor'))
    .addOption(new Option('--try <agent>', say('help.doctor.try')).choices(CLI_AGENT_IDS))
    .option('--model <name>', say('help.doctor.model'))
    .option('--report <file>', say('help.doctor.report'))
    .option('--json', say('help.json'))
    .action(exitWith(async () => (await import('./doctor')).doctor))
  refuseBadValues(program)
  refuseRepeats(program)
  return program
}
