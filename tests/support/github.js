// A runner for action.yml, and a stand-in for the part of GitHub's API that it uses.
import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { json, text } from 'node:stream/consumers'
import { onTestFinished } from 'vitest'
import { parse } from 'yaml'
import { ROOT } from './sandbox.js'

export const ACTION = parse(readFileSync(join(ROOT, 'action.yml'), 'utf8'))
const TOKEN = 'token-of-the-workflow'
const REPOSITORY = 'team/skills'

export const gitIn =
  ({ env }, cwd) =>
  (...args) =>
    execFileSync('git', ['-c', 'user.name=Ann', '-c', 'user.email=ann@example.com', ...args], {
      ...{ cwd, env, encoding: 'utf8', stdio: 'pipe' },
    }).trim()

/** Pull request 7. As on GitHub, a workflow's token has no user, and a comment has a longest length. */
export async function startGitHub() {
  const api = { comments: [], writes: [], isReadOnly: false }
  const server = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, 'http://localhost')
    const answer = (status, body = {}) => response.writeHead(status).end(JSON.stringify(body))
    const route = `${request.method} ${pathname.replace(`/repos/${REPOSITORY}/issues`, '')}`
    if (request.headers.authorization !== `Bearer ${TOKEN}`) return answer(401)
    if (route === 'GET /7/comments') {
      const [size, page] = [Number(searchParams.get('per_page') ?? 30), Number(searchParams.get('page') ?? 1)]
      return answer(200, api.comments.slice((page - 1) * size, page * size))
    }
    if (route === 'GET /user' || api.isReadOnly) return answer(403)
    const { body } = await json(request)
    if (body.length > 65_536) return answer(422)
    api.writes.push(request.method)
    const user = { login: 'github-actions[bot]', type: 'Bot' }
    if (route === 'POST /7/comments') return answer(201, api.comments.push({ id: 5000, body, user }))
    const comment = api.comments.find(({ id }) => route === `PATCH /comments/${id}`)
    return comment ? answer(200, Object.assign(comment, { body })) : answer(404)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close())
  return Object.assign(api, { url: `http://127.0.0.1:${server.address().port}` })
}

export function pullRequest(base, head, from = REPOSITORY) {
  const side = (sha, name) => ({ sha, repo: { full_name: name } })
  return { pull_request: { number: 7, base: side(base, REPOSITORY), head: side(head, from) } }
}

/** The expressions of action.yml are JavaScript, but for their paths. A value that is not there is empty. */
function evaluated(expression, context) {
  const valueAt = (path) => JSON.stringify(path.split('.').reduce((each, key) => each?.[key], context) ?? '')
  const code = expression.replace(/^\$\{\{|\}\}$/g, '').replace(/\b(inputs|steps|runner|github)(\.[\w-]+)+/g, valueAt)
  return new Function('cancelled', `return ${code}`)(() => false)
}

/** The lines of a log that the runner would obey. */
function commandsIn(log) {
  let resume = null
  return log.split(/\r\n?|\n/).filter((line) => {
    const [, name, data] = /^\s*::([^ :]+).*?::(.*)/.exec(line) ?? /##\[([^\]]+)\](.*)/.exec(line) ?? []
    if (!resume && name !== 'stop-commands') return name
    resume = resume ? (name === resume ? null : resume) : data
    return false
  })
}

/** Runs each `run` step as a runner would. The one `uses` step only provides Node, which the sandbox has. */
export async function runAction(sandbox, { workspace, api, event, name = 'pull_request', inputs = {}, env = {} }) {
  const temp = mkdtempSync(join(sandbox.root, 'runner-'))
  const fileOf = (file, content = '') => (writeFileSync(join(temp, file), content), join(temp, file))
  // Not GitHub's own machine, so the step that changes the system is left out by its own condition.
  const context = { github: { token: TOKEN }, runner: { os: 'Linux', environment: 'self-hosted' }, steps: {} }
  const filled = (value) => value.replace(/\$\{\{.*?\}\}/g, (expression) => evaluated(expression, context))
  const each = (values, change) => Object.fromEntries(Object.entries(values).map(([key, one]) => [key, change(one)]))
  context.inputs = { ...each(ACTION.inputs, (input) => filled(input.default)), ...inputs }
  const variables = {
    ...{ ...sandbox.env, SKILLWALK_HOME: '', ...env, RUNNER_TEMP: temp, GITHUB_ACTIONS: 'true' },
    ...{ GITHUB_ACTION_PATH: ROOT, GITHUB_WORKSPACE: workspace, GITHUB_API_URL: api.url },
    ...{ GITHUB_REPOSITORY: REPOSITORY, GITHUB_WORKFLOW: 'Skills', GITHUB_JOB: 'skills', GITHUB_EVENT_NAME: name },
    ...{ GITHUB_EVENT_PATH: fileOf('event.json', JSON.stringify(event)), GITHUB_STEP_SUMMARY: fileOf('summary.md') },
  }
  let [status, log] = [0, '']
  for (const step of ACTION.runs.steps.filter(({ run }) => run)) {
    const mayFollowFailure = step.if?.includes('cancelled()')
    if ((status !== 0 && !mayFollowFailure) || (step.if && !evaluated(step.if, context))) continue
    const child = spawn('bash', ['--noprofile', '--norc', '-eo', 'pipefail', fileOf('step.sh', filled(step.run))], {
      ...{ cwd: workspace, stdio: ['ignore', 'pipe', 'pipe'] },
      env: { ...variables, ...each(step.env ?? {}, filled), GITHUB_OUTPUT: fileOf('output') },
    })
    const [[code], ...streams] = await Promise.all([once(child, 'exit'), text(child.stdout), text(child.stderr)])
    status ||= code
    log += streams.join('')
    const written = readFileSync(join(temp, 'output'), 'utf8').matchAll(/^(\w+)=(.*)$/gm)
    context.steps[step.id] = { outputs: Object.fromEntries([...written].map((match) => match.slice(1))) }
  }
  const outputs = each(ACTION.outputs, ({ value }) => filled(value))
  return { status, log, ...outputs, commands: commandsIn(log), summary: readFileSync(join(temp, 'summary.md'), 'utf8') }
}
