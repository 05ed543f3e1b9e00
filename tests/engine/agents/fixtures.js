// What the tests of the agents share.
import { createHash } from 'node:crypto'
import { globSync, lstatSync, readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll } from 'vitest'
import { KITS } from '../../support/agents/index.js'
import { openEngine } from '../../support/engine.js'
import { versionOf } from '../../support/installs.js'

export const LOAD = { skill: 'tides' }
export const skillNamed = (name, body = `The instructions of ${name}.`) =>
  `---\nname: ${name}\ndescription: All about ${name}.\n---\n${body}\n`

/** Each agent's kit, with its version in tests/agents/package.json. */
export const AGENTS = Object.fromEntries(
  Object.entries(KITS).map(([id, kit]) => [id, { ...kit, version: versionOf(id) }]),
)

/** One engine for all the tests of a `describe`, since an agent is slow to start. `use` makes its attempts. */
export function shareEngine(options, use) {
  const shared = {}
  let close
  beforeAll(async () => {
    Object.assign(shared, await openEngine({ ...options, atEnd: (work) => (close = work) }))
    Object.assign(shared, await use(shared))
  }, 400_000)
  afterAll(() => close?.())
  return shared
}

export async function interrupt(app) {
  const { secondEscape } = KITS[app.attempt().agent]
  app.type('\x1b')
  if (secondEscape) await app.shows(secondEscape).then(() => app.type('\x1b'))
}

/** A sampling's first attempt at a case, with its sample and the requests that carried its prompt. */
export function attemptAt(app, sampling, caseId, purpose = 'test') {
  const sample = sampling.samples.find((each) => each.caseId === caseId && each.purpose === purpose)
  if (!sample) throw new Error(`No attempt at ${caseId}: ${JSON.stringify(sampling.halts)}`)
  const attempt = app.api.readAttempt(sample.id)
  const requests = app.sandbox.model.requests.filter(({ prompt }) => prompt?.includes(attempt.case.prompt))
  return { sample, attempt, evidence: attempt.evidence, requests }
}

/** What a user would call their set-up. The agents keep their own logs and conversations beside it. */
const CONFIGURATION = Object.values(KITS).flatMap(({ configuration }) => configuration)

/** By path: the content of each file in the home, and nothing for a folder or a link. */
export function filesIn(home) {
  const contentOf = (path) => (lstatSync(path).isFile() ? readFileSync(path, 'latin1') : '')
  const paths = readdirSync(home, { recursive: true }).filter((path) => !path.startsWith('.codex/skills/.system'))
  return Object.fromEntries(paths.map((path) => [path, contentOf(join(home, path))]))
}

/** What in the home names a workspace or holds one of these prompts. */
export function tracesIn({ home }, prompts) {
  const isTrace = (text) =>
    /skillwalk-(\d+[/-])?\d+-[\da-f]{8}/.test(text) || prompts.some((prompt) => text.includes(prompt))
  return Object.entries(filesIn(home)).flatMap(([path, content]) => (isTrace(path + content) ? [path] : []))
}

export function hashConfiguration(home) {
  const files = globSync(CONFIGURATION, { cwd: home }).filter((path) => statSync(join(home, path)).isFile())
  const hash = (path) =>
    createHash('sha256')
      .update(readFileSync(join(home, path)))
      .digest('hex')
  return Object.fromEntries(files.map((path) => [path, hash(path)]))
}
