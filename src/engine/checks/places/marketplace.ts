import { existsSync, realpathSync } from 'node:fs'
import { basename, dirname, resolve } from 'node:path'
import { phrase, problem } from '../../../messages/phrase'
import { ancestorsOf, isInside, pathFrom } from '../../paths'
import { pathInSkill } from '../resolve'
import type { Subject } from '../rule'
import type { Fault } from './fault'
import { marketplaceIn, pluginIn, type Manifest } from './manifests'

/** Outside a repository, as far as `market/plugins/sea/skills/tides`. */
const LEVELS = 5

export const UNLISTED: Fault = { line: 1, ...problem('finding.publish.unlisted') }

function problemsOf({ folder }: Subject, manifest: Manifest<unknown> | undefined): Fault[] {
  return (manifest?.problems ?? []).map(({ line, message }) => ({
    file: pathFrom(folder, manifest?.path ?? ''),
    line,
    message,
    remedy: phrase('finding.publish.correct-manifest'),
  }))
}

/** Claude Code looks for a skill in these folders of a plugin, and one level below them. */
function holds(root: string, named: readonly string[], { folder }: Subject): boolean {
  if (!isInside(folder, root)) return false
  const places = ['skills', ...named, ...(pluginIn(root)?.data?.skills ?? [])].map((path) => resolve(root, path))
  return folder === root || places.includes(folder) || places.includes(dirname(folder))
}

function linksTo(root: string, { folder }: Subject): boolean {
  const link = `${root}/skills/${basename(folder)}`
  return existsSync(link) && realpathSync(link) === folder
}

function outsidePlugin(skill: Subject, root: string): Fault[] {
  const leaves = ({ path: written }: { readonly path: string }): boolean => {
    const path = /\.\.[/\\]/.test(written) && resolve(skill.folder, pathInSkill(written, skill) ?? '')
    return path !== false && !isInside(path, root) && existsSync(path)
  }
  const firstOfEach = new Map(
    skill
      .mentions(leaves)
      .toReversed()
      .map(({ path, line }) => [path, line]),
  )
  return [...firstOfEach].map(([path, line]) => ({
    line,
    ...problem('finding.publish.outside-plugin', { path }),
  }))
}

export function marketplace(skill: Subject): Fault[] {
  const above = skill.repository
    ? ancestorsOf(skill.folder, skill.repository)
    : ancestorsOf(skill.folder).slice(0, LEVELS)
  const top = above.find(marketplaceIn)
  const market = top ? marketplaceIn(top) : undefined
  if (market && !market.data) return problemsOf(skill, market)

  const { plugins = [], metadata } = market?.data ?? {}
  const rootOf = (source: string): string =>
    resolve(top ?? '', source.startsWith('.') ? '' : (metadata?.pluginRoot ?? ''), source)
  const roots = plugins.flatMap(({ source, skills = [] }) => {
    if (typeof source !== 'string' || !skill.folder.includes(source.length > 2 ? basename(source) : '')) return []
    return holds(rootOf(source), skills, skill) ? rootOf(source) : []
  })
  // A plugin may be listed by its address, in this marketplace or another.
  const mayBeRemote = !market || plugins.some(({ source }) => typeof source !== 'string')
  const own = above.find(pluginIn)
  const root = roots[0] ?? (mayBeRemote && own && holds(own, [], skill) ? own : undefined)
  const problems = problemsOf(skill, pluginIn(root ?? own ?? skill.folder))
  if (root) return [...problems, ...outsidePlugin(skill, root)]
  const isLinked = plugins.some(({ source }) => typeof source === 'string' && linksTo(rootOf(source), skill))
  return problems.length > 0 || isLinked ? problems : [UNLISTED]
}
