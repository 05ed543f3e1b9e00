import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { Wording } from '../../../domain/model/phrase'
import { allOf, phrase } from '../../../messages/phrase'
import type { Variables } from '../../agents/profile'
import { PROFILES } from '../../agents/profiles'
import { lineAt } from '../../files/text'
import { blockAt } from '../../skills/markdown'
import { pluginOf } from '../../skills/plugin'
import { pagesOf, shippedIn } from '../resolve'
import type { Report, Rule, Subject } from '../rule'
import { teachesSkills } from '../../skills/wording'

/** One with a default, as in `${NAME:-.}`, does not match. */
const IN_PATH = /\$(?:\{([A-Z_]+)\}|([A-Z_]+))"?\/([^\s"'`)，。；：）]*[\w/])?/g
const ALONE = /(?<=\bcd "?|\w="?)\$(?:\{([A-Z_]+)\}|([A-Z_]+))(?=["\s])/g
const OTHERWISE =
  /\b(unset|not (set|defined|available|expanded|substituted)|empty|other (agents?|hosts?|platforms?|harness\w*)|outside|otherwise|fall ?back|replace|codex)\b|未(设置|定义)|为空|其[他它]|替换/i

/** On the lines around a use: it is one of several ways, each for its own agent. */
const ONE_OF_SEVERAL =
  /\bCODEX_[A-Z_]*(ROOT|DIR)\b|\b[Ii]f (Claude|Kimi)\s+Code\b|\b(CLAUDE|KIMI)_SKILL_DIR\b.*\b(?!\3)(CLAUDE|KIMI)_SKILL_DIR\b/

/** The skill sets the variable itself, or says what to do without it. */
function hasOtherWay(variable: string, { lines }: Subject): boolean {
  const setting = new RegExp(`\\b${variable}(=|:?[-=])|-[nz] "?\\$\\{?${variable}`)
  // Only a line that speaks of the variable itself, and not of a path below it.
  const speaksOf = new RegExp(`${variable}(?!\\}?"?/)`)
  const isAsked = new RegExp(`\\bif \\W{0,3}${variable}\\W{0,2} is (set|defined|available)`, 'i')
  return lines.some(
    (line, at) =>
      line.includes(variable) &&
      (setting.test(line) ||
        isAsked.test(line) ||
        (speaksOf.test(line) && OTHERWISE.test(line)) ||
        ONE_OF_SEVERAL.test(lines.slice(Math.max(0, at - 2), at + 3).join(' '))),
  )
}

const othersThan = (name: string): Wording => allOf(PROFILES.flatMap((each) => (each.name === name ? [] : each.name)))

const namesAny = (text: string, variables: Variables): boolean =>
  Object.keys(variables).some((variable) => text.includes(variable))

const ownFile = (path: string, skill: Subject): string | undefined =>
  shippedIn(skill).exact.get(path.replace(/^skills\/[^/]+\//, '').replace(/\/$/, ''))

const remedyFor = (own: string | undefined): Wording =>
  own ? phrase('finding.agent-variable.write-own-path', { path: own }) : phrase('finding.agent-variable.use-own-folder')

function inInstructions(skill: Subject, name: string, variables: Variables): Report[] {
  const { body, bodyOffset } = skill.text
  if (!namesAny(body, variables)) return []
  const plugin = pluginOf(skill.folder, skill.repository)
  const reports = new Map<string, Report>()
  for (const { 1: braced, 2: bare, 3: path = '', index } of [...body.matchAll(IN_PATH), ...body.matchAll(ALONE)]) {
    const variable = braced ?? bare ?? ''
    if (!variables[variable] || reports.has(variable)) continue
    const line = bodyOffset + lineAt(body, index)
    const own = variable.includes('PROJECT') ? undefined : ownFile(path, skill)
    const isReal = own ?? (path && plugin && existsSync(join(plugin, path)))
    // A hook's command does get these, from its environment.
    const isSample = /^(json|ya?ml|markdown|md)/.test(blockAt(skill.text, line).language)
    if (isSample || (!isReal && teachesSkills(skill)) || hasOtherWay(variable, skill)) continue
    const needsPlugin = variables[variable] === 'in-plugin' && !plugin
    const how = bare ? 'no-braces' : needsPlugin ? 'no-plugin' : 'one-agent'
    const message = phrase(`finding.agent-variable.${how}`, {
      agent: name,
      others: othersThan(name),
      variable,
      braced: `\${${variable}}`,
    })
    reports.set(variable, { severity: 'warning', line, message, remedy: remedyFor(own) })
  }
  return [...reports.values()]
}

/** An agent reads the other pages as they are. */
function inPages(skill: Subject, name: string, variables: Variables): Report[] {
  for (const { path: file, text } of pagesOf(skill)) {
    if (!text.includes('$') || !namesAny(text, variables)) continue
    for (const { 1: braced, 2: bare, 3: path = '', index } of text.matchAll(IN_PATH)) {
      const variable = braced ?? bare ?? ''
      const own = variables[variable] && !variable.includes('PROJECT') && ownFile(path, skill)
      if (!own || teachesSkills(skill) || hasOtherWay(variable, skill)) continue
      const message = phrase('finding.agent-variable.other-page', { agent: name, variable })
      return [{ severity: 'warning', file, line: lineAt(text, index), message, remedy: remedyFor(own) }]
    }
  }
  return []
}

/** A path that starts with a variable which only one agent fills in. */
export const agentVariable: Rule = {
  id: 'agent-variable',
  check: (skill) =>
    PROFILES.flatMap(({ name, variables }) =>
      variables ? [...inInstructions(skill, name, variables), ...inPages(skill, name, variables)] : [],
    ),
}
