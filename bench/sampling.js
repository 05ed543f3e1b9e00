import { spawn } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { cpSync, readFileSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { createSandbox, ROOT } from '../tests/support/sandbox.js'

const ATTEMPTS = 20
const CONCURRENCY = 2
const FEWEST_ROUNDS = 7
/** A quick agent's rounds vary the most, so it gets more of them. */
const ROUNDS_MS = 240_000
const SKILL = '---\nname: tides\ndescription: Tide times. Use when asked about tides.\n---\nLook the tide up.\n'
const SCRIPTS = [{ prompt: 'Low water', steps: [{ skill: 'tides' }, { say: 'At 10:42.' }] }]

/** Reports the memory that is in use, after a collection, as each attempt is reported. */
const REPORT_MEMORY = `data:text/javascript,
const write = process.stderr.write.bind(process.stderr);
process.stderr.write = (line) => { gc(); return write(line + JSON.stringify(process.memoryUsage()) + "\\n") }`

async function finished(command, args, options, input) {
  const child = spawn(command, args, options)
  child.stdin.end(input)
  let stderr = ''
  let spokeAt
  child.stderr.setEncoding('utf8').on('data', (data) => {
    spokeAt ??= performance.now()
    stderr += data
  })
  const [[status]] = await Promise.all([once(child, 'close'), text(child.stdout)])
  if (status !== 0) throw new Error(`${command} exited with ${status}: ${stderr}`)
  return { stderr, spokeAt }
}

async function benchOn(agent, cases = 1) {
  const sandbox = await createSandbox({ scripts: SCRIPTS, agents: [agent] })
  const listed = Array.from({ length: cases }, (_, index) => ({ request: `Low water ${index}?`, should_trigger: true }))
  const folder = sandbox.writeSkill('tides', { 'SKILL.md': SKILL, 'cases.yaml': JSON.stringify(listed) })
  const flags = `--agent ${agent} --whole-turns --concurrency ${CONCURRENCY} --samples`.split(' ')
  const run = (samples, nodeArgs = []) =>
    finished(process.execPath, [...nodeArgs, join(ROOT, 'bin/skillwalk.js'), 'run', folder, ...flags, `${samples}`], {
      env: sandbox.env,
    })
  return { sandbox, run }
}

/** Has Skillwalk make one attempt, and returns a function that repeats its call of the CLI and does nothing else. */
async function recordCall({ sandbox: { bin, root }, run }, agent) {
  const link = join(bin, agent)
  const real = realpathSync(link)
  const notes = `cd '${root}'; printf '%s\\0' "$@" > args; env -0 > env; cat > input; rm -rf place; cp -a "$OLDPWD/.." place; cd - > /dev/null`
  rmSync(link)
  const script = `#!/bin/bash\n[ -f /dev/stdout ] || exec '${real}' "$@"\n${notes}\nexec '${real}' "$@" < '${root}/input'\n`
  writeFileSync(link, script, { mode: 0o755 })
  await run(1)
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

async function timed(work) {
  const startedAt = performance.now()
  await work()
  return performance.now() - startedAt
}

/** The milliseconds of each round: `skillwalk run` from its first words and from its start, and the bare loop. */
export async function measureSampling(agent) {
  const bench = await benchOn(agent)
  const { restore, call, remove } = await recordCall(bench, agent)
  const { requests } = bench.sandbox.model
  const sides = {
    async ours() {
      const startedAt = performance.now()
      // Its first words announce the attempts. The database, the listing check and the report all come after them.
      const { spokeAt } = await bench.run(ATTEMPTS)
      return { sampling: performance.now() - spokeAt, command: performance.now() - startedAt }
    },
    async bare() {
      let left = ATTEMPTS
      const lane = async () => {
        while (left-- > 0) await call()
      }
      restore()
      return { bare: await timed(() => Promise.all(Array.from({ length: CONCURRENCY }, lane))).finally(remove) }
    },
  }
  const rounds = []
  const endsAt = performance.now() + ROUNDS_MS
  while (rounds.length < FEWEST_ROUNDS || performance.now() < endsAt) {
    const round = {}
    const asked = new Set()
    // Each goes first in turn, since an agent's history grows and the machine's speed drifts.
    for (const side of rounds.length % 2 ? ['bare', 'ours'] : ['ours', 'bare']) {
      requests.length = 0
      Object.assign(round, await sides[side]())
      asked.add(requests.filter(({ prompt }) => prompt).length)
    }
    if (asked.size > 1) throw new Error('The bare loop did other work.')
    rounds.push(round)
  }
  bench.sandbox.remove()
  return rounds
}

/** In megabytes, at the 100th attempt and at the 500th. */
export async function measureMemory() {
  const { sandbox, run } = await benchOn('claude', 5)
  const lines = (await run(100, ['--expose-gc', '--import', REPORT_MEMORY])).stderr.split('\n')
  sandbox.remove()
  const readings = lines.filter((line) => line.startsWith('{')).map((line) => JSON.parse(line))
  return [100, 500].map((attempt) => ({
    heap: readings[attempt].heapUsed / 2 ** 20,
    resident: readings[attempt].rss / 2 ** 20,
  }))
}
