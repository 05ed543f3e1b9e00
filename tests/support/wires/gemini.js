// The Gemini API, for Gemini CLI.
import { sendEvents, sendJson, skillsInXml } from './http.js'

const STATUSES = { 400: 'INVALID_ARGUMENT', 401: 'UNAUTHENTICATED', 429: 'RESOURCE_EXHAUSTED' }
const typedIn = ({ role, parts }) =>
  role === 'user' && !parts.some((part) => part.functionResponse)
    ? parts.flatMap(({ text }) => (text && !text.startsWith('<session_context>') ? [text] : [])).join('\n')
    : ''

function callFor(step, { isSubagent }) {
  if (step.skill) return ['activate_skill', { name: step.skill }]
  if (step.bash) return ['run_shell_command', { command: step.bash, description: 'Run the command' }]
  if (step.read) return ['read_file', { file_path: step.read }]
  if (step.write) return ['write_file', { file_path: step.write, content: step.content }]
  if (step.subagent) return ['invoke_agent', { agent_name: 'generalist', prompt: step.subagent }]
  if (step.mcp) return [`mcp_${step.mcp.join('_')}`, step.input ?? {}]
  // A subagent has to answer through a tool.
  if (isSubagent && !step.tool) return ['complete_task', { result: { response: step.say } }]
  return [step.tool, step.input]
}

export const gemini = {
  agent: 'gemini',
  path: /:(stream)?generateContent$/i,
  aside: JSON.stringify({
    complexity_reasoning: 'Scripted.',
    complexity_score: 1,
    reasoning: '',
    next_speaker: 'user',
  }),
  error: (code, message) => ({ error: { code, message, status: STATUSES[code] ?? 'INTERNAL' } }),
  overloaded: { error: { code: 503, message: 'The model is overloaded.', status: 'UNAVAILABLE' } },

  read({ contents, systemInstruction, tools }, path) {
    const start = contents.findLastIndex(typedIn)
    const parts = contents.slice(start + 1).flatMap((content) => content.parts)
    const results = parts.flatMap(({ functionResponse }) => functionResponse ?? [])
    const folders = skillsInXml(systemInstruction?.parts?.map(({ text }) => text).join('\n') ?? '')
    const loaded = parts.findLast(({ functionCall }) => functionCall?.name === 'activate_skill')
    const names = (tools ?? []).flatMap(({ functionDeclarations = [] }) => functionDeclarations.map(({ name }) => name))
    return {
      isAside: names.length === 0,
      isSubagent: names.includes('complete_task'),
      model: /models\/(.*):/.exec(path)[1],
      prompt: start < 0 ? '' : typedIn(contents[start]),
      played: results.length,
      lastResult: (results.at(-1)?.response.output ?? '').replace(/^Output: /m, ''),
      skillFolder: folders.get(loaded?.functionCall.args.name) ?? '',
      listed: [...folders.keys()],
    }
  },

  send(response, step, turn) {
    const [name, args] = callFor(step, turn)
    const part = name ? { functionCall: { id: step.callId, name, args } } : { text: step.say }
    const thoughts = step.thought ? [{ thought: true, text: step.thought }] : []
    const beside = [step.beside ?? []]
      .flat()
      .map((each) => callFor(each, turn))
      .map(([name, args]) => ({ functionCall: { name, args } }))
    const content = { role: 'model', parts: [...thoughts, ...beside, part, ...(step.isTwice ? [part] : [])] }
    const { inputTokens = 600 } = step
    const counts = {
      promptTokenCount: inputTokens,
      candidatesTokenCount: 40,
      totalTokenCount: step.hasNoTotal ? undefined : inputTokens + 40,
    }
    const answer = {
      candidates: [{ index: 0, content, finishReason: step.isCut ? 'MAX_TOKENS' : 'STOP' }],
      usageMetadata: step.isUncounted ? undefined : counts,
      modelVersion: turn.model,
    }
    if (turn.path.includes(':stream')) sendEvents(response, [answer])
    else sendJson(response, 200, answer)
  },
}
