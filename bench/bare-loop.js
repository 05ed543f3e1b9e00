// What a run is compared with: the agent's CLI, called in the same way by a loop that does nothing else.
import { execFileSync, spawn } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { readFileSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'

export const CONCURRENCY = 2
/** A session's id, alone or as a flag's value. One in a path stays. */
const SESSION = /(?<=^|^--[\w-]+=)[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/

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
async function recordLane({ bin, root }, agent, runOne) {
  const link = join(bin, agent)
  const [real, kept] = [realpathSync(link), join(root, `${randomUUID()}.tar`)]
  // Codex's own home lies beside the user's. Every other agent's is beside the workspace.
  const keep = `tar -cPf '${kept}' "$(dirname "$PWD")" \${CODEX_HOME:+"$CODEX_HOME"}`
  const notes = `cd '${root}'; printf '%s\\0' "$@" > args; env -0 > env; cat > input; cd - > /dev/null; ${keep}`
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
  const [input, places] = [read('input'), [join(cwd, '..'), env.CODEX_HOME ?? []].flat()]
  const fresh = (arg) => arg.replace(SESSION, randomUUID())
  return {
    restore: () => execFileSync('tar', ['-xPf', kept]),
    call: () => finished(real, args.map(fresh), { cwd, env: { ...env, PWD: cwd } }, input),
    remove: () => places.forEach((place) => rmSync(place, { recursive: true })),
  }
}

/** One call for each lane of a bare loop. Each has its own workspace and home, which an agent may lock. */
export async function recordCall(sandbox, agent, runOne) {
  const lanes = []
  while (lanes.length < CONCURRENCY) lanes.push(await recordLane(sandbox, agent, runOne))
  return lanes
}

export async function timed(work) {
  const startedAt = performance.now()
  await work()
  return performance.now() - startedAt
}

export async function bareLoop(lanes, attempts) {
  let left = attempts
  const work = async ({ call }) => {
    while (left-- > 0) await call()
  }
  for (const { restore } of lanes) restore()
  const bare = await timed(() => Promise.all(lanes.map(work))).finally(() => lanes.forEach(({ remove }) => remove()))
  return { bare }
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
