// OpenAI-compatible chat completions, for OpenCode.
import { newId, sendEvents, skillsInXml } from './http.js'

const textOf = (message) =>
  typeof message?.content === 'string' ? message.content : (message?.content ?? []).map(({ text }) => text).join('\n')

function callFor(step) {
  if (step.skill) return ['skill', { name: step.skill }]
  if (step.bash) return ['bash', { command: step.bash, description: 'Run the command' }]
  if (step.read) return ['read', { filePath: step.read }]
  if (step.write) return ['write', { filePath: step.write, content: step.content }]
  if (step.subagent) return ['task', { description: 'Help', subagent_type: 'general', prompt: step.subagent }]
  if (step.mcp) return [step.mcp.join('_'), step.input ?? {}]
  return [step.tool, step.input]
}

export const chat = {
  agent: 'opencode',
  path: /\/chat\/completions$/,
  aside: 'Scripted',
  error: (_status, message) => ({ error: { type: 'scripted', message } }),
  overloaded: { error: { type: 'overloaded_error', message: 'Overloaded' } },

  read({ messages, tools }) {
    const start = messages.findLastIndex(({ role }) => role === 'user')
    const results = messages.slice(start + 1).flatMap((message) => (message.role === 'tool' ? [textOf(message)] : []))
    const system = messages.flatMap((message) => (message.role === 'system' ? [textOf(message)] : [])).join('\n')
    const seen = [textOf(messages[start]), ...results].join('\n')
    return {
      isAside: !tools?.length,
      prompt: textOf(messages[start]),
      played: results.length,
      lastResult: results.at(-1) ?? '',
      skillFolder: [...seen.matchAll(/Base directory for this skill: (?:file:\/\/)?(.*)/g)].at(-1)?.[1] ?? '',
      listed: [...skillsInXml(system).keys()],
    }
  },

  send(response, step, { model }) {
    const [name, input] = callFor(step)
    const call = {
      index: 0,
      id: step.callId ?? newId('call'),
      type: 'function',
      function: { name, arguments: JSON.stringify(input) },
    }
    const chunk = (choice) => ({ id: 'scripted', created: 0, model, choices: [{ index: 0, ...choice }] })
    const { inputTokens = 600 } = step
    const counts = { prompt_tokens: inputTokens, completion_tokens: 40, total_tokens: inputTokens + 40 }
    const usage = step.isUncounted ? undefined : counts
    const calls = [call, ...(step.isTwice ? [{ ...call, index: 1, id: newId('call') }] : [])]
    sendEvents(response, [
      ...(step.thought ? [chunk({ delta: { role: 'assistant', reasoning_content: step.thought } })] : []),
      chunk({ delta: { role: 'assistant', ...(name ? { tool_calls: calls } : { content: step.say }) } }),
      { ...chunk({ delta: {}, finish_reason: step.isCut ? 'length' : name ? 'tool_calls' : 'stop' }), usage },
      '[DONE]',
    ])
  },
}
