// A loopback server that speaks enough of the Anthropic Messages API for the real Claude Code.
//
// A script is { prompt, steps }. `prompt` is a string that the user's text contains, or a RegExp.
// The model plays one step for each request of the turn:
//   { skill } { bash } { read } { write, content } { tool, input }   call a tool
//   { say }                                                          reply; a function gets the last tool result
//   { status }                                                       fail with this HTTP status
//   { hang: true }                                                   never answer
// `delay` (ms) slows any step. In `bash` and `read`, {skill} stands for the loaded skill's folder.
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { text as readText } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'

const SKILL_BODY = 'Base directory for this skill: '
const INJECTED = /^\s*(<system-reminder>|Base directory for this skill:|\[Request interrupted)/
const ERROR_TYPES = { 400: 'invalid_request_error', 401: 'authentication_error', 429: 'rate_limit_error' }
const UNSCRIPTED = 'This is the scripted model. It has no script for that prompt, so it uses no skill.'

const blocksOf = ({ content }) => (typeof content === 'string' ? [{ type: 'text', text: content }] : (content ?? []))
const textsOf = (message) => blocksOf(message).flatMap((block) => (block.type === 'text' ? [block.text] : []))
const typedIn = (message) => (message.role === 'user' ? textsOf(message).findLast((t) => !INJECTED.test(t)) : undefined)

function currentTurn(messages) {
  const start = messages.findLastIndex((message) => typedIn(message) !== undefined)
  const turn = messages.slice(start)
  const result = turn.flatMap(blocksOf).findLast((block) => block.type === 'tool_result')
  const body = turn.flatMap(textsOf).findLast((text) => text.includes(SKILL_BODY))
  return {
    prompt: start < 0 ? '' : typedIn(messages[start]),
    played: turn.filter((message) => message.role === 'assistant').length,
    lastResult: result ? textsOf(result).join('\n') : '',
    skillFolder: body?.split(SKILL_BODY)[1].split('\n')[0] ?? '',
  }
}

function blockFor(step, { lastResult, skillFolder }) {
  const call = (name, input) => ({ type: 'tool_use', id: `toolu_${randomUUID().replaceAll('-', '')}`, name, input })
  const inSkill = (text) => text.replaceAll('{skill}', skillFolder)
  if (step.skill) return call('Skill', { skill: step.skill })
  if (step.bash) return call('Bash', { command: inSkill(step.bash), description: 'Run the command' })
  if (step.read) return call('Read', { file_path: inSkill(step.read) })
  if (step.write) return call('Write', { file_path: step.write, content: step.content })
  if (step.tool) return call(step.tool, step.input)
  return { type: 'text', text: typeof step.say === 'function' ? step.say(lastResult) : step.say }
}

function streamMessage(response, model, block) {
  const send = (type, data) => response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`)
  const usage = { input_tokens: 600, cache_creation_input_tokens: 0, cache_read_input_tokens: 0, output_tokens: 1 }
  const isCall = block.type === 'tool_use'
  response.writeHead(200, { 'content-type': 'text/event-stream' })
  send('message_start', {
    message: { id: `msg_${randomUUID()}`, type: 'message', role: 'assistant', model, content: [], usage },
  })
  send('content_block_start', { index: 0, content_block: isCall ? { ...block, input: {} } : { ...block, text: '' } })
  send('content_block_delta', {
    index: 0,
    delta: isCall
      ? { type: 'input_json_delta', partial_json: JSON.stringify(block.input) }
      : { type: 'text_delta', text: block.text },
  })
  send('content_block_stop', { index: 0 })
  send('message_delta', { delta: { stop_reason: isCall ? 'tool_use' : 'end_turn' }, usage: { output_tokens: 40 } })
  send('message_stop', {})
  response.end()
}

function sendJson(response, status, value) {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(value))
}

/** `scripts` may be changed while the model runs. `requests` holds the headers and body of all that it was sent. */
export async function startScriptedModel(scripts = []) {
  const requests = []

  async function answer(request, response) {
    const raw = await readText(request)
    const path = request.url.split('?')[0]
    if (path === '/v1/messages/count_tokens') return sendJson(response, 200, { input_tokens: 100 })
    if (path !== '/v1/messages') return sendJson(response, 404, { type: 'error', error: { type: 'not_found_error' } })

    const body = JSON.parse(raw)
    const turn = currentTurn(body.messages)
    // The terminal interface also asks for a conversation title, with no tools.
    const isSideRequest = !body.tools?.length
    requests.push({ headers: request.headers, raw, prompt: isSideRequest ? null : turn.prompt })
    if (isSideRequest) return streamMessage(response, body.model, { type: 'text', text: '{"title":"Scripted"}' })

    const script = scripts.find(({ prompt }) =>
      typeof prompt === 'string' ? turn.prompt.includes(prompt) : prompt.test(turn.prompt),
    )
    const step = script?.steps[turn.played] ?? { say: script ? 'Done.' : UNSCRIPTED }
    if (step.delay) await sleep(step.delay)
    if (step.hang) return
    if (step.status) {
      const error = { type: ERROR_TYPES[step.status] ?? 'api_error', message: `scripted ${step.status}` }
      return sendJson(response, step.status, { type: 'error', error })
    }
    streamMessage(response, body.model, blockFor(step, turn))
  }

  // A client that is killed mid-request resets the connection, which is no fault of the model's.
  const server = createServer((request, response) => answer(request, response).catch(() => response.destroy()))
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    scripts,
    requests,
    close() {
      server.closeAllConnections()
      server.close()
    },
  }
}
