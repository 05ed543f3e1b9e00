// Homes as people really keep them: a list for each agent, from the set-ups that its docs describe.
//
// A home is { name, ... }, with any of:
//   isCore          CI runs it. The others wait for TEST_FULL=1.
//   folder          the name of the home's folder
//   files(place)    files to write in the home, over those of its kit. With null, that file is left out.
//   env(place)      variables, over those of its kit. With null, that variable is left out.
//   headers         what the model demands in each request, besides GATEWAY_KEY
// `place` is { url, home }: the scripted model's address, and the home's path.
import * as claude from './claude.js'
import * as codex from './codex.js'
import * as copilot from './copilot.js'
import * as gemini from './gemini.js'
import * as kimi from './kimi.js'
import * as opencode from './opencode.js'
import * as qwen from './qwen.js'
import * as reasonix from './reasonix.js'

/** Each has `HOMES`, and `CACHES`: globs of what the agent may write in a home by itself. */
export const LIVED_IN = { claude, codex, gemini, opencode, reasonix, qwen, kimi, copilot }
