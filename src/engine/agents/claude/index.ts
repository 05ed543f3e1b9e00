import { randomUUID } from 'node:crypto'
import type { Agent, Cli, Launch, Place } from '../agent'
import { listSkills } from './listing'
import { isolate } from './isolation'
import { SessionReader } from './session'
import { Transcript } from './transcript'

const PASTE_START = '\x1b[200~'
const PASTE_END = '\x1b[201~'
const BACKSPACE = '\x7f'

/** A lone word could be a subcommand, such as `mcp`, or be completed to a file name. A space after it makes it text. */
const asText = (prompt: string): string => (/\s/.test(prompt) ? prompt : `${prompt} `)

function launch(cli: Cli, place: Place, prompt: string | null, transcript: Transcript | null): Launch {
  const { args, env, hooksFile } = isolate(cli, place)
  const reader = new SessionReader(hooksFile, transcript)
  return {
    // The terminal interface would otherwise start in auto mode, and answer its own permission prompts.
    args: [
      ...args,
      '--permission-mode',
      'manual',
      '--session-id',
      randomUUID(),
      ...(prompt ? ['--', asText(prompt)] : []),
    ],
    env,
    read: () => reader.read(),
  }
}

export const claude: Agent = {
  id: 'claude',
  command: 'claude',
  howToInstall: 'npm install -g @anthropic-ai/claude-code',
  skillsFolder: '.claude/skills',
  ancestorFiles: ['.claude/skills', '.claude/commands', '.claude/agents'],
  list: listSkills,
  launchIdle: (cli, place) => launch(cli, place, null, null),
  launchLive: (cli, skill, prompt, guarded) => launch(cli, skill, prompt, new Transcript(skill, guarded, cli.version)),
  // Backspace leaves shell mode, which outlasts Ctrl+C. The spaces keep `!` from entering it, and `@x` from completing.
  keysFor: (text) => [BACKSPACE, `${PASTE_START}${text.startsWith('!') ? ' ' : ''}${text} ${PASTE_END}`, '\r'],
}
