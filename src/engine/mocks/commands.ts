// One attempt's command mocks. A sandbox has no network, so each is a script that asks the engine through a folder.
import { lstatSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { lineOf } from '../../domain/model/command-line'
import { LIMITS } from '../../domain/model/limits'
import type { MockShell } from '../agents/mocked'
import { homeOf } from '../agents/user-files'
import type { Environment } from '../process/environment'
import type { Answerer } from './answers'

const POLL_MS = 25
const ZSH_FILES = ['.zshenv', '.zprofile', '.zshrc', '.zlogin']
/** What a script prints, after its name, when the engine cannot be asked. */
// Not translated: it is matched in a command's output.
export const UNREACHED = 'no answer from its stand-in'

export const quoted = (text: string): string => `'${text.replaceAll("'", "'\\''")}'`

/** It knows neither the answers nor the real program. Process ids repeat from one sandbox to the next, so `mktemp` names a call. */
// Not translated: a shell script.
const scriptFor = (name: string, mailbox: string, path: string): string => `#!/bin/sh
PATH=${quoted(`/usr/bin:/bin:${path}`)}
fail() { echo "${name}: ${UNREACHED}" >&2; exit 125; }
call=$(mktemp ${quoted(join(mailbox, 'XXXXXXXXXX'))}) || fail
printf '%s\\0' ${name} "$@" > "$call" && mv "$call" "$call.ask" || fail
waited=0
until [ -e "$call.exit" ]; do
  [ $((waited += 1)) -le 1200 ] || fail
  sleep 0.05
done
cat "$call.out"
cat "$call.err" >&2
exit "$(cat "$call.exit")"
`

/** A shell's start-up files may put the real program first again, so ours run after them. */
function startUp(
  folder: string,
  bin: string,
  names: readonly string[],
  env: Environment,
): Pick<MockShell, 'script' | 'variables'> {
  const [script, forBash] = [join(folder, 'first.sh'), join(folder, 'bash.sh')]
  const sourced = (path: string): string => `if [ -r ${path} ]; then . ${path}; fi\n`
  // Not translated: shell scripts.
  const first = [
    `case "$PATH" in ${quoted(bin)}:*) ;; *) export PATH=${quoted(bin)}:"$PATH" ;; esac`,
    ...names.map((name) => `unalias ${name} 2>/dev/null || :; unset -f ${name} 2>/dev/null || :`),
    '',
  ].join('\n')
  writeFileSync(forBash, (env.BASH_ENV ? sourced(quoted(env.BASH_ENV)) : '') + first)
  for (const name of ZSH_FILES) {
    // Their .zshenv may name another folder for the rest.
    const theirs = `ZDOTDIR=\${USERS_ZDOTDIR:-${quoted(env.ZDOTDIR ?? homeOf(env))}}\n${sourced(`"$ZDOTDIR/${name}"`)}`
    writeFileSync(join(folder, name), `${theirs}USERS_ZDOTDIR=$ZDOTDIR\nZDOTDIR=${quoted(folder)}\n${first}`)
  }
  const variables = { BASH_ENV: forBash, ZDOTDIR: folder }
  const exported = Object.entries(variables).map(([name, value]) => `export ${name}=${quoted(value)}\n`)
  writeFileSync(script, first + exported.join(''))
  return { script, variables: { ...variables, PATH: `${bin}:${env.PATH ?? ''}` } }
}

/** The agent can write in the folder, so no link in it is followed. */
function reply(call: string, answer: Answerer): void {
  const stats = lstatSync(`${call}.ask`)
  const asked = stats.isFile() && stats.size <= LIMITS.textFileBytes ? readFileSync(`${call}.ask`, 'utf8') : ''
  rmSync(`${call}.ask`, { recursive: true })
  const [name = '', ...argv] = asked.split('\0').slice(0, -1)
  const args = lineOf(argv)
  const { result, stderr, exitCode } = answer(name, { args, argv }, args)
  const asLines = (text: string): string => text.replace(/(?<=[^\n])$/, '\n')
  for (const [ending, text] of Object.entries({ out: asLines(result), err: asLines(stderr), code: `${exitCode}` }))
    writeFileSync(`${call}.${ending}`, text, { flag: 'wx' })
  renameSync(`${call}.code`, `${call}.exit`)
}

export function startCommands(
  names: readonly string[],
  scratch: string,
  env: Environment,
  answer: Answerer,
): MockShell & { readonly bin: string; close(): void } {
  const folder = join(scratch, 'shell')
  const [bin, mailbox] = [join(folder, 'bin'), join(folder, 'calls')]
  for (const each of [bin, mailbox]) mkdirSync(each, { recursive: true })
  for (const name of names) writeFileSync(join(bin, name), scriptFor(name, mailbox, env.PATH ?? ''), { mode: 0o755 })
  const started = startUp(folder, bin, names, env)
  const timer = setInterval(() => {
    try {
      const asked = readdirSync(mailbox).flatMap((name) => (name.endsWith('.ask') ? join(mailbox, name) : []))
      for (const path of asked.sort((a, b) => lstatSync(a).mtimeMs - lstatSync(b).mtimeMs))
        reply(path.slice(0, -'.ask'.length), answer)
    } catch {
      // The script says that it got no answer, and the attempt is then not measured.
    }
  }, POLL_MS).unref()
  return { commands: names, bin, mailbox, ...started, close: () => clearInterval(timer) }
}
