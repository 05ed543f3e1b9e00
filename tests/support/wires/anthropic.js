// The Anthropic Messages API, for Claude Code.
import { newId, pauseBefore, sendEvents, sendJson } from './http.js'

const SKILL_BODY = 'Base directory for this skill: '
const INJECTED = /^\s*(<system-reminder>|Base directory for this skill:|\[Request interrupted)/
const ERROR_TYPES = {
  400: 'invalid_request_error',
  401: 'authentication_error',
  429: 'rate_limit_error',
  529: 'overloaded_error',
}

const blocksOf = ({ content }) => (typeof content === 'string' ? [{ type: 'text', text: content }] : (content ?? []))
const textsOf = (message) => blocksOf(message).flatMap((block) => (block.type === 'text' ? [block.text] : []))
const typedIn = (message) => (message.role === 'user' ? textsOf(message).findLast((t) => !INJECTED.test(t)) : undefined)

const textBlock = (text) => [
  { type: 'text', text: '' },
  { type: 'text_delta', text },
]
const thinkingBlock = (thinking) => [
  { type: 'thinking', thinking: '', signature: 'scripted' },
  { type: 'thinking_delta', thinking },
]

function callFor(step) {
  if (step.skill) return ['Skill', { skill: step.skill }]
  if (step.bash) return ['Bash', { command: step.bash, description: 'Run the command' }]
  if (step.read) return ['Read', { file_path: step.read }]
  if (step.write) return ['Write', { file_path: step.write, content: step.content }]
  if (step.subagent) return ['Agent', { description: 'Help', prompt: step.subagent, subagent_type: 'general-purpose' }]
  if (step.mcp) return [`mcp__${step.mcp.join('__')}`, step.input ?? {}]
  return [step.tool, step.input]
}

export const anthropic = {
  agent: 'claude',
  path: /^\/v1\/messages$/,
  aside: '{"title":"Scripted"}',
  error: (status, message) => ({ type: 'error', error: { type: ERROR_TYPES[status] ?? 'api_error', message } }),
  overloaded: { type: 'error', error: { type: 'overloaded_error', message: 'Overloaded' } },

  read({ messages, tools, metadata, stream }) {
    const start = messages.findLastIndex((message) => typedIn(message) !== undefined)
    const turn = messages.slice(start)
    const result = turn.flatMap(blocksOf).findLast((block) => block.type === 'tool_result')
    const body = turn.flatMap(textsOf).findLast((text) => text.includes(SKILL_BODY))
    const list = messages.flatMap(textsOf).find((text) => text.includes('skills are available')) ?? ''
    return {
      isAside: !tools?.length,
      isStream: Boolean(stream),
      conversation: metadata?.user_id,
      prompt: start < 0 ? '' : typedIn(messages[start]),
      played: turn.filter((message) => message.role === 'assistant').length,
      lastResult: result ? textsOf(result).join('\n') : '',
      skillFolder: body?.split(SKILL_BODY)[1].split('\n')[0] ?? '',
      told: list,
      listed: [...list.matchAll(/^- ([\w-]+)/gm)].map(([, name]) => name),
    }
  },

  send(response, step, { model, isStream }) {
    const [name, input] = callFor(step)
    const usage = {
      input_tokens: step.isUncounted ? 0 : (step.inputTokens ?? 600),
      cache_creation_input_tokens: 0,
      cache_read_input_tokens: 0,
      output_tokens: step.isUncounted ? 0 : 1,
    }
    const [content_block, delta] = name
      ? [
          { type: 'tool_use', id: newId('toolu'), name, input: {} },
          { type: 'input_json_delta', partial_json: JSON.stringify(input) },
        ]
      : textBlock(step.say)
    const message = { id: newId('msg'), type: 'message', role: 'assistant', model, content: [], usage }
    const stop_reason = step.isCut ? 'max_tokens' : name ? 'tool_use' : 'end_turn'
    // After a stream that broke, Claude Code asks for the whole answer at once.
    const content = [{ ...content_block, ...(name ? { input } : { text: step.say }) }]
    if (!isStream) return sendJson(response, 200, { ...message, content, stop_reason })
    const blocks = [
      step.thought && thinkingBlock(step.thought),
      step.remark && textBlock(step.remark),
      [content_block, delta],
      step.isTwice && [{ ...content_block, id: newId('toolu') }, delta],
    ].filter(Boolean)
    if (step.pause) pauseBefore(response, 'event: message_delta', step.pause)
    sendEvents(response, [
      { type: 'message_start', message },
      ...blocks.flatMap(([content_block, delta], index) => [
        { type: 'content_block_start', index, content_block },
        { type: 'content_block_delta', index, delta },
        { type: 'content_block_stop', index },
      ]),
      { type: 'message_delta', delta: { stop_reason }, usage: { output_tokens: step.isUncounted ? 0 : 40 } },
      { type: 'message_stop' },
    ])
  },
}
