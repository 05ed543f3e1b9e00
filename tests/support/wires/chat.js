// OpenAI-compatible chat completions, which several agents speak.
import { newId, sendEvents } from './http.js'

export const textOf = (message) =>
  typeof message?.content === 'string' ? message.content : (message?.content ?? []).map(({ text }) => text).join('\n')

/**
 * `callFor` gives a step's tool and its input, `folderIn` finds a loaded skill's folder, and `listedIn` the skills'
 * names. `amend` gets the turn as read here and the request's body, and returns what is different for this agent.
 */
export const chatWire = ({ agent, callFor, folderIn, listedIn, amend }) => ({
  agent,
  path: /\/chat\/completions$/,
  aside: 'Scripted',
  error: (_status, message) => ({ error: { type: 'scripted', message } }),
  overloaded: { error: { type: 'overloaded_error', message: 'Overloaded' } },

  read(body) {
    const { messages, tools } = body
    const start = messages.findLastIndex(({ role }) => role === 'user')
    const results = messages.slice(start + 1).flatMap((message) => (message.role === 'tool' ? [textOf(message)] : []))
    const system = messages.flatMap((message) => (message.role === 'system' ? [textOf(message)] : [])).join('\n')
    const seen = [textOf(messages[start]), ...results].join('\n')
    const turn = {
      isAside: !tools?.length,
      prompt: textOf(messages[start]),
      played: results.length,
      lastResult: results.at(-1) ?? '',
      skillFolder: [...seen.matchAll(folderIn)].at(-1)?.[1] ?? '',
      listed: listedIn(system, body),
    }
    return { ...turn, ...amend?.(turn, body) }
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
})
