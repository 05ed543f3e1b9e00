// A Reasonix extension. It writes down what passes between Reasonix and its model, for Skillwalk to read.
// Reasonix waits for the answer to each `extension/intercept`, so those lines are in the order of what happened.
import { execFile } from 'node:child_process'
import { appendFileSync } from 'node:fs'
import { createInterface } from 'node:readline'

const { SKILLWALK_HOOKS: log, SKILLWALK_NO_TOOLS: hasNoTools, SKILLWALK_STATUS_CHECK: statusCheck } = process.env
const GO_ON = { decision: 'continue' }
/** Skillwalk puts a prompt between these marks, so that Reasonix takes none of it for a command. */
const MARKED = /\u2060([^]*) \u2060/
/** Reasonix folds a long paste on its screen, and then sends it between such lines. */
const FOLDED = /(\[[^\]\n]+\])\s*--- Begin \1 ---\n([^]*?)\n--- End \1 ---/g
/** Of what its screen is told, only the kind is passed on. */
const ON_SCREEN = ['retrying', 'approval_request', 'ask_request', 'prompt_answered']
const STATUS_MS = 45_000

const write = (record) => appendFileSync(log, `${JSON.stringify(record)}\n`)
const send = (message) => process.stdout.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`)
const waiting = new Map()
let lastId = 0
let retries = 0
let checking

/** Runs the subagent of status.ts, and passes on its last words. */
function checkStatus() {
  const { program, args, env } = JSON.parse(statusCheck)
  const options = { env: { ...process.env, ...env }, timeout: STATUS_MS, windowsHide: true }
  const child = execFile(program, args, options, (_error, _stdout, said) => {
    if (checking === child) write({ tapped: 'status', said })
  })
  child.stdin.end()
  checking = child
}

function stopChecking() {
  checking?.kill()
  ;[checking, retries] = [undefined, 0]
}

function askHost(method, params) {
  send({ id: (lastId += 1), method, params })
  return new Promise((resolve) => waiting.set(lastId, resolve))
}

/** A payload over 64 KB has to be fetched in pages. */
async function payloadOf({ payload, externalized: [{ contentRef } = {}] = [] }) {
  if (!contentRef) return payload
  const pages = []
  for (let offset = 0; offset !== undefined;) {
    const page = await askHost('host/content/read', { contentRef, offset })
    pages.push(Buffer.from(page.dataBase64, 'base64'))
    offset = page.nextOffset
  }
  return JSON.parse(Buffer.concat(pages).toString())
}

const INTERCEPTS = {
  'input.receive'({ text }) {
    const whole = text.replace(FOLDED, '$2')
    const prompt = MARKED.exec(whole)?.[1]
    write({ tapped: 'input', text: prompt ?? whole, isMarked: prompt !== undefined })
    if (prompt === undefined) return GO_ON
    return { decision: 'replace', replacement: { text: whole.trimEnd().replace(MARKED, '$1') } }
  },
  'provider.request'({ request }) {
    const { messages } = request
    const fresh = messages.slice(messages.findLastIndex(({ role }) => role === 'assistant' || role === 'system') + 1)
    write({ tapped: 'request', messages: fresh.map((message) => ({ ...message, images: undefined })) })
    return hasNoTools ? { decision: 'replace', replacement: { request: { ...request, tools: [] } } } : GO_ON
  },
  'provider.response': ({ text, calls, usage }) => write({ tapped: 'response', text, calls, usage }),
  'tool.before'({ name, arguments: args }) {
    write({ tapped: 'begun', name, arguments: args })
    if (hasNoTools) return { decision: 'block', reason: 'No tool may be used.' }
  },
  'tool.after': ({ name, arguments: args, isError }) => write({ tapped: 'ran', name, arguments: args, isError }),
}

async function resultOf({ method, params }) {
  if (method === 'extension/initialize') {
    const subscriptions = params.manifest.intercepts
    return { protocolVersion: '2', name: 'skillwalk', version: '1.0.0', stateSchemaVersion: 0, subscriptions }
  }
  if (method === 'extension/shutdown' || params.event?.startsWith('provider.')) stopChecking()
  if (method === 'extension/shutdown') return { accepted: true }
  try {
    return INTERCEPTS[params.event]?.(await payloadOf(params)) ?? GO_ON
  } catch {
    write({ tapped: 'lost', during: params.event })
    return hasNoTools ? { decision: 'block', reason: 'The request could not be read.' } : GO_ON
  }
}

createInterface({ input: process.stdin }).on('line', async (line) => {
  const message = JSON.parse(line)
  const { id, method, params } = message
  if (!method) return waiting.get(id)?.(message.result)
  if (id !== undefined) return send({ id, result: await resultOf(message) })
  const kind = params?.event === 'frontend.event' && params.payload?.kind
  if (ON_SCREEN.includes(kind)) write({ tapped: kind })
  if (kind === 'retrying' && (retries += 1) === 2) checkStatus()
})
process.stdin.on('end', stopChecking)
