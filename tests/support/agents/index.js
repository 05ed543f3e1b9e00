// What the tests and the demo know of each agent. A kit has:
//   package         its name on npm. tests/agents/package.json pins it.
//   wire            how the scripted model talks to it
//   files(url)      what a user's home holds once it is set up: here, for the scripted model and a dummy key
//   variables(url)  the same for the environment. Every sandbox has those of all agents.
//   noLogin         a lived-in home that takes its key away
//   configuration   globs of what a user would call their set-up, which no attempt may change
//   skillsFolder, userSkills   where it finds a project's skills, and a user's
//   denial          files for the home, with a rule against loading `tides`. Or `denialIn(home)`, which adds to what is there.
//   permission      what it shows as it asks for the tester's leave
//   asksToLoad      live, it asks before it loads a skill
//   asSent(prompt)  what its model gets, if it changes a prompt's white space
//   secondPermission   what it shows if it asks about a path outside the workspace first, and then about the command
//   secondEscape    what it shows if it wants Esc twice
//   stopRetrying(app)   answers it, if it asks whether to go on after failed requests
//   needsBubblewrap     it runs no command without
//   triesServersFirst   a required MCP server that does not start is known before any attempt
//   asking(questions)   a step that calls its question tool, if it has one
//   list            the mark of its list of skills in a request, and a pattern for a name and a description
//   listing(run, sandbox, ...flags)   pairs of a folder and what the real CLI tells its model of that skill
import { claude } from './claude.js'
import { codex } from './codex.js'
import { copilot } from './copilot.js'
import { gemini } from './gemini.js'
import { kimi } from './kimi.js'
import { opencode } from './opencode.js'
import { qwen } from './qwen.js'
import { reasonix } from './reasonix.js'

export const KITS = {
  claude,
  codex,
  gemini,
  opencode,
  reasonix,
  qwen,
  kimi,
  copilot,
}

const ofAll = (part) => Object.assign({}, ...Object.values(KITS).map(part))

export const agentFiles = (url) => ofAll((kit) => kit.files(url))

export const agentVariables = (url) => ofAll((kit) => kit.variables(url))
