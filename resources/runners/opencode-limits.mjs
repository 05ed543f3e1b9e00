// Narrows OpenCode's configuration once it has put that together, from files, variables, servers and other plugins.
import { isAbsolute, relative, sep } from 'node:path'

const BUILT_IN_AGENTS = ['build', 'plan', 'general', 'explore', 'title', 'summary', 'compaction']
/** Of an agent's settings: its guards, and its model. */
const PASSED_ON = ['permission', 'disable', 'mode', 'hidden', 'steps', 'model', 'variant']
const SHELL = 'bash *'
const QUOTED = String.raw`'[^']*'|"(?:[^"\\]|\\[^])*"|\\[^]`
/** Passes over quoted text, and takes the file that output goes to. */
const OUTPUT = new RegExp(String.raw`${QUOTED}|>[>|&]?\s*((?:${QUOTED}|[^\s;&|<>()])+)`, 'g')
const HERE_DOCUMENT = /(<<-?\s*(['"]?)(\w+)\2.*\n)[^]*?^\t*\3$/gm
const NOWHERE = ['/dev/null', '$null']

const only = (object, keeps) => Object.fromEntries(Object.entries(object ?? {}).filter(([key]) => keeps(key)))

/** As OpenCode matches. */
function matches(pattern, text) {
  const source = pattern
    .replaceAll('\\', '/')
    .replace(/[.+^${}()|[\]]/g, '\\$&')
    .replaceAll('*', '.*')
    .replaceAll('?', '.')
    .replace(/ \.\*$/, '( .*)?')
  return new RegExp(`^${source}$`, process.platform === 'win32' ? 'si' : 's').test(text.replaceAll('\\', '/'))
}

/** Patterns with their actions. The last that matches counts. */
function shellRules(permission) {
  return Object.entries(permission)
    .filter(([tool]) => matches(tool, 'bash'))
    .flatMap(([, rules]) => (typeof rules === 'string' ? [['*', rules]] : Object.entries(rules)))
}

/** Allows those of the commands that the user's rules allow too. Nobody is there to be asked. */
function allowList(commands, rules) {
  const isFor = (pattern, command) => matches(pattern, `${command} argument`)
  const allowed = commands.filter((command) => (rules.findLast(([p]) => isFor(p, command))?.[1] ?? 'allow') === 'allow')
  // Such as a rule against one option.
  const narrower = rules.filter(([p, action]) => action !== 'allow' && !allowed.some((command) => isFor(p, command)))
  return Object.fromEntries([
    ['*', 'deny'],
    ...allowed.map((command) => [`${command} *`, 'allow']),
    ...narrower.map(([pattern]) => [pattern, 'deny']),
  ])
}

export function limit(config, { denied, commands, isClean, servers }) {
  if (isClean) {
    // An organization's servers are in no file of the user's.
    config.mcp = only(config.mcp, (name) => servers.includes(name))
    config.agent = only(config.agent, (name) => BUILT_IN_AGENTS.includes(name) || name === config.default_agent)
    for (const [name, agent] of Object.entries(config.agent))
      config.agent[name] = only(agent, (key) => PASSED_ON.includes(key))
  }
  const general = only(config.permission, (tool) => !(tool in denied))
  const limited = (own, rules) => ({
    ...own,
    ...denied,
    ...(SHELL in denied && { [SHELL]: allowList(commands, rules) }),
  })
  config.permission = limited(general, shellRules(general))
  // An agent's own rules come after the general ones.
  for (const agent of Object.values(config.agent ?? {}).filter(({ permission }) => permission))
    agent.permission = limited(agent.permission, [general, agent.permission].flatMap(shellRules))
}

function isOutside(written, workspace) {
  const path = written.replace(sep === '/' ? /['"\\]/g : /['"]/g, '')
  if (NOWHERE.includes(path)) return false
  if (/^~|[$`{]|(^|[\\/])\.\.[\\/]/.test(path)) return true
  const way = isAbsolute(path) ? relative(workspace, path) : path
  return isAbsolute(way) || way.split(sep)[0] === '..'
}

/** OpenCode's rules go by how a command begins. They see neither a command in its arguments nor where its output goes. */
export function slipsPast(command, { denied, hiding, workspace }) {
  if (!(SHELL in denied)) return false
  const outputs = [...command.replace(HERE_DOCUMENT, '$1').matchAll(OUTPUT)].flatMap(([, path]) => path ?? [])
  return hiding.some((text) => command.includes(text)) || outputs.some((path) => isOutside(path, workspace))
}
