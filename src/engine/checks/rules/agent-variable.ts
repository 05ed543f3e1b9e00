import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { Template } from '../../agents/profile'
import { PROFILES } from '../../agents/profiles'
import { lineAt } from '../../files/text'
import { blockAt } from '../../skills/markdown'
import { pluginOf } from '../../skills/plugin'
import { pagesOf, shippedIn } from '../resolve'
import type { Report, Rule, Subject } from '../rule'
import { teachesSkills } from '../wording'

/** One with a default, as in `${NAME:-.}`, does not match. */
const IN_PATH = /\$(?:\{([A-Z_]+)\}|([A-Z_]+))"?\/([^\s"'`)，。；：）]*[\w/])?/g
const ALONE = /(?<=\bcd "?|\w="?)\$(?:\{([A-Z_]+)\}|([A-Z_]+))(?=["\s])/g
const OTHERWISE =
  /\b(unset|not (set|defined|available|expanded|substituted)|empty|other (agents?|hosts?|platforms?|harness\w*)|outside|otherwise|fall ?back|replace|codex)\b|未(设置|定义)|为空|其[他它]|替换/i

/** The skill sets the variable itself, or says what to do without it. */
function hasOtherWay(variable: string, { lines }: Subject): boolean {
  const setting = new RegExp(`\\b${variable}(=|:?[-=])|-[nz] "?\\$\\{?${variable}`)
  // Only a line that speaks of the variable itself, and not of a path below it.
  const speaksOf = new RegExp(`${variable}(?!\\}?"?/)`)
  return lines.some(
    (line) => line.includes(variable) && (setting.test(line) || (speaksOf.test(line) && OTHERWISE.test(line))),
  )
}

const othersThan = (name: string): string =>
  new Intl.ListFormat('en-GB').format(PROFILES.flatMap((each) => (each.name === name ? [] : each.name)))

const namesAny = (text: string, variables: Template['variables']): boolean =>
  Object.keys(variables).some((variable) => text.includes(variable))

const ownFile = (path: string, skill: Subject): string | undefined =>
  shippedIn(skill).exact.get(path.replace(/^skills\/[^/]+\//, '').replace(/\/$/, ''))

const remedyFor = (own: string | undefined): string =>
  own
    ? `Write \`${own}\`, and say that it is in the skill’s folder.`
    : 'Use a path from the skill’s folder, or say what to use where the variable is empty.'

function inInstructions(skill: Subject, name: string, { variables }: Template): Report[] {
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
    const how = bare ? `only as \`\${${variable}}\`, with the braces` : needsPlugin && 'only for a skill in a plugin'
    const message = how
      ? `This path fails on ${othersThan(name)}, where \`${variable}\` is empty. ${name} fills it in ${how}.`
      : `This path fails on ${othersThan(name)}, since only ${name} fills in \`${variable}\`.`
    reports.set(variable, { severity: 'warning', line, message, remedy: remedyFor(own) })
  }
  return [...reports.values()]
}

/** An agent reads the other pages as they are. */
function inPages(skill: Subject, name: string, { variables }: Template): Report[] {
  for (const { path: file, text } of pagesOf(skill)) {
    if (!text.includes('$') || !namesAny(text, variables)) continue
    for (const { 1: braced, 2: bare, 3: path = '', index } of text.matchAll(IN_PATH)) {
      const variable = braced ?? bare ?? ''
      const own = variables[variable] && !variable.includes('PROJECT') && ownFile(path, skill)
      if (!own || teachesSkills(skill) || hasOtherWay(variable, skill)) continue
      const message = `No agent fills in \`${variable}\` here: ${name} does so only in SKILL.md, and its shell does not have it.`
      return [{ severity: 'warning', file, line: lineAt(text, index), message, remedy: remedyFor(own) }]
    }
  }
  return []
}

/** A path that starts with a variable which only one agent fills in. */
export const agentVariable: Rule = {
  id: 'agent-variable',
  check: (skill) =>
    PROFILES.flatMap(({ name, template }) =>
      template ? [...inInstructions(skill, name, template), ...inPages(skill, name, template)] : [],
    ),
}
