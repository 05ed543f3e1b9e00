// What a run is compared with: the agent's CLI, called in the same way by a loop that does nothing else.
import { spawn } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { cpSync, readFileSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'

export const CONCURRENCY = 2

/** Throws unless it exits with the `status` of the options. */
export async function finished(command, args, { status: expected = 0, ...options }, input) {
  const child = spawn(command, args, options)
  child.stdin.end(input)
  let stderr = ''
  let spokeAt
  child.stderr.setEncoding('utf8').on('data', (data) => {
    spokeAt ??= performance.now()
    stderr += data
  })
  const [[status], stdout] = await Promise.all([once(child, 'close'), text(child.stdout)])
  if (status !== expected) throw new Error(`${command} exited with ${status}: ${stderr}`)
  return { stdout, stderr, spokeAt }
}

/** Has Skillwalk make one attempt, and returns a function that repeats its call of the CLI and does nothing else. */
export async function recordCall({ bin, root }, agent, runOne) {
  const link = join(bin, agent)
  const real = realpathSync(link)
  const notes = `cd '${root}'; printf '%s\\0' "$@" > args; env -0 > env; cat > input; rm -rf place; cp -a "$OLDPWD/.." place; cd - > /dev/null`
  rmSync(link)
  const script = `#!/bin/bash\n[ -f /dev/stdout ] || exec '${real}' "$@"\n${notes}\nexec '${real}' "$@" < '${root}/input'\n`
  writeFileSync(link, script, { mode: 0o755 })
  await runOne()
  rmSync(link)
  symlinkSync(real, link)

  const read = (name) => readFileSync(join(root, name), 'utf8')
  const [args, variables] = ['args', 'env'].map((name) => read(name).split('\0').slice(0, -1))
  const env = Object.fromEntries(variables.map((entry) => entry.split(/=(.*)/s, 2)))
  const cwd = env.OLDPWD
  const fresh = (arg) => (/^[\da-f-]{36}$/.test(arg) ? randomUUID() : arg)
  return {
    restore: () => cpSync(join(root, 'place'), join(cwd, '..'), { recursive: true, verbatimSymlinks: true }),
    call: () => finished(real, args.map(fresh), { cwd, env: { ...env, PWD: cwd } }, read('input')),
    remove: () => rmSync(join(cwd, '..'), { recursive: true }),
  }
}

export async function timed(work) {
  const startedAt = performance.now()
  await work()
  return performance.now() - startedAt
}

export async function bareLoop({ restore, call, remove }, attempts) {
  let left = attempts
  const lane = async () => {
    while (left-- > 0) await call()
  }
  restore()
  return { bare: await timed(() => Promise.all(Array.from({ length: CONCURRENCY }, lane))).finally(remove) }
}

/** Rounds of the sides `ours` and `bare`: the `fewest`, and more until `ms` have passed. `isFair` gets each side's requests. */
export async function alternate(
  { model: { requests } },
  sides,
  { fewest, ms },
  isFair = ({ ours, bare }) => ours === bare,
) {
  const rounds = []
  const endsAt = performance.now() + ms
  while (rounds.length < fewest || performance.now() < endsAt) {
    const round = {}
    const asked = {}
    // Each goes first in turn, since an agent's history grows and the machine's speed drifts.
    for (const side of rounds.length % 2 ? ['bare', 'ours'] : ['ours', 'bare']) {
      requests.length = 0
      Object.assign(round, await sides[side]())
      asked[side] = requests.filter(({ prompt }) => prompt).length
    }
    if (!isFair(asked)) throw new Error(`The bare loop did other work: ${JSON.stringify(asked)}`)
    rounds.push(round)
  }
  return rounds
}
