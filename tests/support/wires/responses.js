// The OpenAI Responses API, for Codex. Its models reach the shell through a tool that runs JavaScript.
import { newId, sendEvents } from './http.js'

const INJECTED = /^\s*(<[a-z_]+>|# AGENTS\.md)/
const textOf = (content) => (typeof content === 'string' ? content : (content ?? []).map(({ text }) => text).join('\n'))

function listedIn(text) {
  const roots = Object.fromEntries([...text.matchAll(/^- `(r\d+)` = `(.+)`$/gm)].map(([, id, path]) => [id, path]))
  const entries = text.matchAll(/^- (\S+): .*\(file: (.+)\/SKILL\.md\)$/gm)
  return new Map([...entries].map(([, name, folder]) => [name, folder.replace(/^r\d+/, (id) => roots[id])]))
}

function itemFor(step, { folders }) {
  const read = step.skill ? `${folders.get(step.skill) ?? `.agents/skills/${step.skill}`}/SKILL.md` : step.read
  const write = step.write && `printf %s '${step.content}' > '${step.write}'`
  const cmd = step.bash ?? write ?? (read && `cat '${read}'`)
  const call = { call_id: newId('call') }
  if (cmd) {
    const args = { cmd, ...(step.escalate && { sandbox_permissions: 'require_escalated', justification: 'Scripted.' }) }
    const input = `text((await tools.exec_command(${JSON.stringify(args)})).output);`
    return { ...call, type: 'custom_tool_call', name: 'exec', input }
  }
  const [name, input] = step.subagent
    ? ['spawn_agent', { task_name: 'helper', message: step.subagent, fork_turns: 'none' }]
    : [step.tool, step.input]
  if (name) return { ...call, type: 'function_call', name, namespace: step.namespace, arguments: JSON.stringify(input) }
  const content = [{ type: 'output_text', text: step.say }]
  return { type: 'message', id: newId('msg'), role: 'assistant', phase: 'final_answer', content }
}

export const responses = {
  agent: 'codex',
  path: /\/responses$/,
  aside: '{"title":"Scripted"}',
  error: (_status, message) => ({ error: { type: 'scripted', message } }),

  read({ input, text }) {
    const start = input.findLastIndex(({ role, content }) => role === 'user' && !INJECTED.test(textOf(content)))
    const turn = input.slice(start + 1)
    const outputs = turn.filter(({ type }) => type?.endsWith('_call_output'))
    const folders = listedIn(input.map(({ content }) => textOf(content)).join('\n'))
    const seen = turn.map(({ input, content }) => input ?? textOf(content)).join('\n')
    return {
      isAside: Boolean(text?.format),
      prompt: textOf(input[start]?.content),
      played: outputs.length,
      lastResult: textOf(outputs.at(-1)?.output),
      skillFolder: [...seen.matchAll(/(?:cat '|<path>)(.*?)\/SKILL\.md/g)].at(-1)?.[1] ?? '',
      listed: [...folders.keys()],
      folders,
    }
  },

  send(response, step, turn) {
    const id = newId('resp')
    const usage = { input_tokens: 600, output_tokens: 40, total_tokens: 640 }
    sendEvents(response, [
      { type: 'response.created', response: { id } },
      { type: 'response.output_item.done', output_index: 0, item: itemFor(step, turn) },
      { type: 'response.completed', response: { id, usage } },
    ])
  },
}
