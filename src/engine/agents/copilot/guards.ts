// Copilot CLI keeps no rule against a tool. A user's guards are hooks, so `clean` keeps those, for their refusals alone.
import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { z } from 'zod'
import { quoted } from '../../mocks/commands'
import { isWindows } from '../../process/windows'
import { writePrivately } from '../channels'
import { lend, namesIn } from '../own-home'
import { isFolder, readUserSettings } from '../user-files'

const BEFORE_A_CALL = /^(preToolUse|permissionRequest)$/i
const REFUSES = '"(permissionDecision|decision|behavior)"[[:space:]]*:[[:space:]]*"(deny|ask|block)"'
/** Linked whole, since they may hold thousands of files. */
const NO_HOOKS = /^(node_modules|\.?venv|\.git)$/
const DEEPEST = 4

const Fields = z.record(z.string(), z.unknown())
const HookFile = z.looseObject({ hooks: Fields })

/** An approval would let a command past a sampling's limits, and added context would reach the model. */
function refusalOnly(command: string): string {
  // Not translated: a shell command.
  return [
    `said=$(eval ${quoted(command)})`,
    'code=$?',
    `if printf %s "$said" | tr -d '\\n' | command grep -Eq '${REFUSES}'; then printf %s "$said"; fi`,
    'exit $code',
  ].join('; ')
}

/** It also takes Claude Code's groups of hooks. What is no command for bash is kept whole. */
function narrowed(entries: unknown): unknown {
  if (!Array.isArray(entries) || isWindows()) return entries
  return entries.map((entry: unknown) => {
    const hook = Fields.safeParse(entry).data ?? {}
    for (const key of ['bash', 'command']) if (typeof hook[key] === 'string') hook[key] = refusalOnly(hook[key])
    return { ...hook, hooks: narrowed(hook.hooks) }
  })
}

/** Of hooks by their events, those that can refuse a call. */
export function guardsAmong(hooks: unknown): object {
  const events = Object.entries(Fields.safeParse(hooks).data ?? {}).filter(([event]) => BEFORE_A_CALL.test(event))
  return Object.fromEntries(events.map(([event, entries]) => [event, narrowed(entries)]))
}

/** Null for any other file. One that cannot be parsed is left for Copilot CLI to judge. */
function hookFileAt(path: string): z.infer<typeof HookFile> | null {
  try {
    return path.endsWith('.json') ? readUserSettings(path, HookFile) : null
  } catch {
    return null
  }
}

/** From one folder of hooks to another, with the scripts and data that lie beside them. It reads subfolders too. */
export function lendGuards(from: string, to: string, depth = 0): void {
  mkdirSync(to, { recursive: true })
  for (const name of namesIn(from)) {
    const path = join(from, name)
    const file = hookFileAt(path)
    if (file) writePrivately(to, name, { ...file, hooks: guardsAmong(file.hooks) })
    else if (isFolder(path) && depth < DEEPEST && !NO_HOOKS.test(name)) lendGuards(path, join(to, name), depth + 1)
    else lend(from, to, [name])
  }
}
