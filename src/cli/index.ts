import { Command, CommanderError, InvalidArgumentError, Option } from 'commander'
import { version } from '../../package.json'
import { CLI_AGENT_IDS } from '../domain/model/agent'
import { CASE_FORMATS } from '../domain/model/case'
import { PLACE_IDS, type PlaceId } from '../domain/model/place'
import { RECORD_FORMATS } from '../domain/contract/record-formats'
import { words } from '../messages/say'
import { dataFolder } from '../engine/paths'
import { noteDamage } from '../engine/store/damage'
import { speak } from '../messages/language'
import { EXIT, printJson, tell, write, type Exit } from './output'
import { refuseRepeats } from './repeats'
import { withRunOptions } from './run-options'

await speak('en')

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65535) return Number(text)
  throw new InvalidArgumentError('Give a number from 0 to 65535.')
}

function parsePlaces(text: string, earlier: readonly PlaceId[] = []): PlaceId[] {
  const places = text
    .split(',')
    .map((name) => PLACE_IDS.find((id) => id === name.trim().toLowerCase().replace('.', '-')))
  if (places.every((place) => place !== undefined)) return [...earlier, ...places]
  throw new InvalidArgumentError(`Give one or more of ${PLACE_IDS.join(', ')}.`)
}

/** Each command loads only what it needs. */
const exitWith =
  <Args extends unknown[]>(load: () => Promise<(...args: Args) => Promise<Exit> | Exit>) =>
  async (...args: Args): Promise<void> => {
    process.exitCode = await (await load())(...args)
  }

const SEE_HELP = 'Run `skillwalk --help` for usage.'
const JSON_FLAG = ['--json', 'print one JSON document'] as const
const program = new Command('skillwalk')
  .description('Test an Agent Skill before release. With no command, opens the desktop app.')
  .version(version)
  .showHelpAfterError(SEE_HELP)
  .exitOverride()
  .configureOutput({ writeOut: write })
  .argument('[folder]', 'the skill or library to open')
  .action(exitWith(async () => (await import('./open')).open))

program
  .command('serve')
  .description('show the app in a browser, and print its URL')
  .argument('[folder]', 'the skill or library to open')
  .option('--port <number>', 'a fixed port on 127.0.0.1, for an SSH tunnel', parsePort, 0)
  .option(...JSON_FLAG)
  .action(exitWith(async () => (await import('./serve')).serveApp))
program
  .command('check')
  .description('run the static checks')
  .argument('<path>', 'a skill or a library')
  .option(
    '--scripts',
    'also check requirements, and run the tests, script cases and probes: this runs the skill’s code',
  )
  .option(
    '--allow-network',
    'with --scripts: allow the network, for this run, to a skill that declares that it needs it',
  )
  .option('--links', 'also ask whether the URLs and host:port addresses that it names still answer')
  .option(
    '--for <place>',
    `make the rules of a place where it is published errors: ${PLACE_IDS.join(', ')}`,
    parsePlaces,
  )
  .option('--fix', 'first make each fix that is certain, and say what changed')
  .option('--notes', 'show notes for a library too')
  .option(...JSON_FLAG)
  .action(exitWith(async () => (await import('./check')).check))
program
  .command('cases')
  .description('list cases, and what could not be read, or write them out for another tool')
  .argument('<path>', 'a skill or a case file')
  .addOption(new Option('--format <format>', 'write the cases in this format').choices(CASE_FORMATS).conflicts('json'))
  .option('--out <path>', 'a new file, or the folder for plugin-eval (default: stdout, or the skill’s evals folder)')
  .option(...JSON_FLAG)
  .action(exitWith(async () => (await import('./cases')).cases))
withRunOptions(program.command('run'))
  .description('send each case to headless agents several times: this uses your login, and runs the skill’s scripts')
  .argument('<skill>', 'its folder')
  .option(...JSON_FLAG)
  .action(exitWith(async () => (await import('./run')).run))
program
  .command('export')
  .description('write the release record: the gate, and all that it rests on')
  .argument('<skill>', 'its folder, or its name if the folder has gone')
  .option('--run <id>', 'write the record of one run instead: `latest`, its id, or the start of its id')
  .addOption(new Option('--format <format>').choices(RECORD_FORMATS).makeOptionMandatory())
  .option('--out <file>', 'write here instead of to stdout')
  .option('--no-mask', 'keep the home path, and any secret that was stored in clear')
  .action(exitWith(async () => (await import('./export')).exportRecord))
program
  .command('import')
  .description('merge JSON records into the history')
  .argument('<record...>', 'files from `skillwalk export --format json`')
  .option('--into <folder>', 'the skill that they belong to, where several fit')
  .option(...JSON_FLAG)
  .action(exitWith(async () => (await import('./import')).importFiles))
program
  .command('gate')
  .description('say whether the skill is ready to release, and what blocks it: this runs nothing')
  .argument('<skill>', 'its folder')
  .option(...JSON_FLAG)
  .action(exitWith(async () => (await import('./gate')).gate))
program
  .command('doctor')
  .description('show the agents found, and what is missing')
  .addOption(
    new Option('--try <agent>', 'run the self-test: this sends two prompts on your own login').choices(CLI_AGENT_IDS),
  )
  .option('--model <name>', 'with --try: the model (default: the agent’s own)')
  .option('--report <file>', 'with --try: write a bundle for a bug report, with no keys or names in it')
  .option(...JSON_FLAG)
  .action(exitWith(async () => (await import('./doctor')).doctor))

refuseRepeats(program)
program.parseAsync().catch(async (error: unknown) => {
  const isUsage = error instanceof CommanderError
  if (isUsage && error.exitCode === 0) return
  noteDamage(error, dataFolder())
  // Loaded late, so that a start does not pay for the catalogue.
  const { problemOf } = await import('../messages/problem')
  const problem = isUsage ? { message: error.message.replace(/^error: /, ''), remedy: SEE_HELP } : problemOf(error)
  if (process.argv.includes('--json')) printJson({ error: problem })
  // Commander has told its own.
  if (!isUsage) tell(`${words(problem.message)}\n${words(problem.remedy)}`)
  process.exitCode = EXIT.badInput
})
