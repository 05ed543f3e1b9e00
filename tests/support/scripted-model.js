// A loopback server that plays a model for the real agent CLIs. Each vendor's protocol is a file in `wires`.
//
// A script is { prompt, steps }. `prompt` is a string that the user's text contains, or a RegExp. `steps` may be a
// function of the turn, which has `agent`, the request's `body`, `listed` (the skills' names), for Claude Code `told` (that list's text), and `sample` (how often it has begun before).
// The model plays one step for each request of the turn:
//   { skill } { bash } { read } { write, content } { tool, input }   call a tool
//   { mcp: [server, tool], input }                                   call an MCP server's tool
//   { subagent }                                                     hand this prompt to a subagent
//   { say }                                                          reply; a function gets the last tool result
//   { status }                                                       fail with this HTTP status
//   { drop: 'at once' | 'midway' }                                   close the connection
//   { overloaded: true }                                             begin to answer, then report an overload
//   { hang: true }                                                   never answer
// After a subagent, Codex waits for it unless the next step has `atOnce`.
// For Codex, a step's `search` is a web search that the provider has made before it.
// For Gemini CLI and OpenCode, a step's `callId` is the id of its call, which some providers repeat.
// For Gemini CLI, a step's `beside` is another call in the same answer, before its own.
// For Claude Code, a step's `remark` is text before it, and `pause` (ms) holds its last count of tokens back.
// A step's `thought` comes before it, `isTwice` makes its call twice at once, `inputTokens` fills the context, and
// `isUncounted` reports no tokens, as some gateways do. For Gemini CLI, `hasNoTotal` leaves out only their sum.
// With `isCut`, a reply stops at the token limit. With `isFinal`, a failure tells the client not to retry.
// `delay` (ms) slows any step, and `after` (a promise) holds it.
// In `bash` and `read`, {skill} stands for the loaded skill's folder.
import { once } from 'node:events'
import { createServer } from 'node:http'
import { text as readText } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'
import { KITS } from './agents/index.js'
import { dropMidway, sendEvents, sendJson } from './wires/http.js'

const WIRES = Object.values(KITS).map(({ wire }) => wire)
/** It names no cause, so that only the status can tell one failure from another. */
const ERROR = 'The scripted model says no.'
const QUESTION = /^(Draft test cases|Score the output|Propose a description|Judge the checklist|Play the user)/
const UNSCRIPTED = 'This is the scripted model. It has no script for that prompt, so it uses no skill.'

function inTurn(step, { lastResult, skillFolder }) {
  const fill = (text) => text?.replaceAll('{skill}', skillFolder)
  const say = typeof step.say === 'function' ? step.say(lastResult) : step.say
  return { ...step, say, bash: fill(step.bash), read: fill(step.read) }
}

function meets({ key, headers = {} }, sent) {
  const keys = [sent.authorization?.replace(/^Bearer /, ''), sent['x-api-key'], sent['x-goog-api-key']]
  return keys.includes(key) && Object.entries(headers).every(([name, value]) => sent[name] === value)
}

/**
 * `scripts` may be changed while the model runs. `requests` holds the headers and body of all that it was sent.
 * With `demands`, a request that lacks that key or those headers gets a 401, and its headers go to `refused`.
 */
export async function startScriptedModel(scripts = [], demands) {
  const requests = []
  const refused = []
  const begun = new Map()
  let lastFault

  function stepFor(turn) {
    const script = scripts.find(({ prompt }) =>
      typeof prompt === 'string' ? turn.prompt.includes(prompt) : prompt.test(turn.prompt),
    )
    const key = `${turn.agent} ${turn.prompt}`
    if (turn.played === 0) begun.set(key, [...(begun.get(key) ?? []), turn.conversation])
    // Samples run side by side, so one keeps its number by its conversation, where the wire names that.
    const sample = begun.get(key)?.lastIndexOf(turn.conversation)
    const steps = typeof script?.steps === 'function' ? script.steps({ ...turn, sample }) : script?.steps
    return steps?.[turn.played] ?? { say: script ? 'Done.' : UNSCRIPTED }
  }

  async function answer(request, response) {
    const raw = await readText(request)
    const path = new URL(request.url, 'http://127.0.0.1').pathname
    if (/count_?tokens$/i.test(path)) return sendJson(response, 200, { input_tokens: 100, totalTokens: 100 })
    // Agents that share a protocol are told apart by their id at the start of the path.
    const spoken = WIRES.filter((each) => each.path.test(path))
    const wire = spoken.find(({ agent }) => path.startsWith(`/${agent}/`)) ?? spoken[0]
    if (!wire) return sendJson(response, 404, { type: 'error', error: { type: 'not_found_error' } })
    if (demands && !meets(demands, request.headers)) {
      refused.push(request.headers)
      return sendJson(response, 401, wire.error(401, ERROR))
    }

    const body = JSON.parse(raw)
    const turn = { agent: wire.agent, path, body, model: body.model, ...wire.read(body, path) }
    // Skillwalk's own questions come with no tools, as an aside does.
    if (QUESTION.test(turn.prompt) && !body.generationConfig?.responseJsonSchema && !body.text?.format)
      turn.isAside = false
    // Each CLI also asks for such things as a conversation's title.
    const { agent, model } = turn
    requests.push({ headers: request.headers, raw, agent, model, prompt: turn.isAside ? null : turn.prompt })
    if (turn.isAside) return wire.send(response, { say: wire.aside }, turn)

    // A script goes by the prompt, but a rate limit or an outage also meets a request that is made to ask about it.
    const step = (turn.isStatusCheck && lastFault) || stepFor(turn)
    if (step.status === 429 || step.status >= 500) lastFault = step
    if (step.delay) await sleep(step.delay)
    await step.after
    if (step.hang) return
    if (step.drop === 'at once') return response.destroy()
    if (step.drop) dropMidway(response)
    if (step.overloaded && turn.isStream === false) return sendJson(response, 529, wire.overloaded)
    if (step.overloaded) return sendEvents(response, [wire.overloaded])
    if (step.isFinal) response.setHeader('x-should-retry', 'false')
    if (step.status) return sendJson(response, step.status, wire.error(step.status, ERROR))
    wire.send(response, inTurn(step, turn), turn)
  }

  // A client that is killed mid-request resets the connection, which is no fault of the model's.
  const server = createServer((request, response) => answer(request, response).catch(() => response.destroy()))
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    scripts,
    requests,
    refused,
    close() {
      server.closeAllConnections()
      server.close()
    },
  }
}
