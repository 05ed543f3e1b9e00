// The OpenAI Responses API, for Codex. Its models reach the shell through a tool that runs JavaScript.
import { newId, sendEvents } from './http.js'

const INJECTED = /^\s*(<[a-z_]+>|# AGENTS\.md)/
const textOf = (content) =>
  typeof content === 'string' ? content : (content ?? []).map((part) => part.text ?? part.encrypted_content).join('\n')
const isTyped = ({ role, content }) => role === 'user' && !INJECTED.test(textOf(content))

function listedIn(text) {
  const roots = Object.fromEntries([...text.matchAll(/^- `(r\d+)` = `(.+)`$/gm)].map(([, id, path]) => [id, path]))
  const entries = text.matchAll(/^- (\S+): .*\(file: (.+)\/SKILL\.md\)$/gm)
  return new Map([...entries].map(([, name, folder]) => [name, folder.replace(/^r\d+/, (id) => roots[id])]))
}

function callFor(step, { hasSpawned }) {
  // A subagent works in the background, so its parent waits for it before the script goes on.
  if (hasSpawned && !step.atOnce) return ['wait_agent', { timeout_ms: 60_000 }, 'collaboration']
  if (step.subagent)
    return ['spawn_agent', { task_name: 'helper', message: step.subagent, fork_turns: 'none' }, 'collaboration']
  return [step.tool, step.input, step.namespace]
}

function itemFor(step, turn) {
  const { folders } = turn
  const [name, input, namespace] = callFor(step, turn)
  const call = { call_id: newId('call') }
  if (name) return { ...call, type: 'function_call', name, namespace, arguments: JSON.stringify(input) }
  const read = step.skill ? `${folders.get(step.skill) ?? `.agents/skills/${step.skill}`}/SKILL.md` : step.read
  const write = step.write && `printf %s '${step.content}' > '${step.write}'`
  const cmd = step.bash ?? write ?? (read && `cat '${read}'`)
  if (step.mcp) {
    const input = `text(JSON.stringify(await tools.mcp__${step.mcp.join('__')}(${JSON.stringify(step.input ?? {})})));`
    return { ...call, type: 'custom_tool_call', name: 'exec', input }
  }
  if (cmd) {
    const args = { cmd, ...(step.escalate && { sandbox_permissions: 'require_escalated', justification: 'Scripted.' }) }
    const input = `text((await tools.exec_command(${JSON.stringify(args)})).output);`
    return { ...call, type: 'custom_tool_call', name: 'exec', input }
  }
  const content = [{ type: 'output_text', text: step.say }]
  return { type: 'message', id: newId('msg'), role: 'assistant', phase: 'final_answer', content }
}

const searchFor = (query) => ({
  ...{ type: 'web_search_call', id: newId('ws'), status: 'completed' },
  action: { type: 'search', query },
})

export const responses = {
  agent: 'codex',
  path: /\/responses$/,
  aside: '{"title":"Scripted"}',
  error: (_status, message) => ({ error: { type: 'scripted', message } }),
  overloaded: { type: 'response.failed', response: { error: { code: 'server_is_overloaded', message: 'Overloaded' } } },

  read({ input, text }) {
    // A subagent's prompt is a message from its parent.
    const start = input.findLastIndex((item) => isTyped(item) || item.recipient?.startsWith('/root/'))
    const turn = input.slice(start + 1)
    const outputs = turn.filter(({ type }) => type?.endsWith('_call_output'))
    const folders = listedIn(input.map(({ content }) => textOf(content)).join('\n'))
    const seen = turn.map(({ input, content }) => input ?? textOf(content)).join('\n')
    return {
      isAside: Boolean(text?.format),
      prompt: textOf(input[start]?.content),
      played: outputs.length - turn.filter(({ name }) => name === 'wait_agent').length,
      hasSpawned: turn.findLast(({ name }) => name)?.name === 'spawn_agent',
      lastResult: textOf(outputs.at(-1)?.output),
      skillFolder: [...seen.matchAll(/(?:cat '|<path>)(.*?)\/SKILL\.md/g)].at(-1)?.[1] ?? '',
      listed: [...folders.keys()],
      folders,
    }
  },

  send(response, step, turn) {
    const id = newId('resp')
    const { inputTokens = 600 } = step
    const counts = { input_tokens: inputTokens, output_tokens: 40, total_tokens: inputTokens + 40 }
    const usage = step.isUncounted ? undefined : counts
    const items = [
      step.thought && { type: 'reasoning', id: newId('rs'), summary: [{ type: 'summary_text', text: step.thought }] },
      step.search && searchFor(step.search),
      itemFor(step, turn),
      step.isTwice && itemFor(step, turn),
    ].filter(Boolean)
    sendEvents(response, [
      { type: 'response.created', response: { id } },
      ...items.map((item) => ({ type: 'response.output_item.done', output_index: 0, item })),
      step.isCut
        ? { type: 'response.incomplete', response: { id, usage, incomplete_details: { reason: 'max_output_tokens' } } }
        : { type: 'response.completed', response: { id, usage } },
    ])
  },
}
