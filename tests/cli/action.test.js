// The steps of action.yml, on real clones of a local repository.
import MarkdownIt from 'markdown-it'
import { spawnSync } from 'node:child_process'
import { appendFileSync, mkdtempSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, test } from 'vitest'
import { stringify } from 'yaml'
import { findActionlint } from '../../scripts/test-tools.js'
import { reportText } from '../../src/cli/github/report'
import { isFull } from '../support/full.js'
import { LOADS, openGate } from '../support/gate.js'
import { ACTION, gitIn, pullRequest, runAction, startGitHub } from '../support/github.js'
import { by, FAIL, HIT, MISS, release, sample, walk, YES } from '../support/histories.js'
import { ROOT, writeFiles } from '../support/sandbox.js'
import { skillText, tempFolder } from '../support/skills.js'

const OTHER = '---\nname: buses\ndescription: Bus times. Use when asked about buses.\n---\nAnswer.\n'
const HOSTILE =
  '\n::error::forged\n##[error]forged\n</sub><img src=x> ![a](http://x.test/a) | @octocat #12 www.x.test :tada: <!-- `'

/** `tides` is open in the app, on a branch. `buses` has no cases, so it would fail any job that took it in. */
async function openRepository(options) {
  const app = await openGate({ agents: [], ...options })
  const { sandbox } = app
  const origin = writeFiles(join(sandbox.root, 'skills'), { 'buses/SKILL.md': OTHER })
  const git = gitIn(sandbox, origin)
  const commit = () => (git('add', '-A'), git('commit', '--allow-empty', '-m', 'A change'), git('rev-parse', 'HEAD'))
  git('init', '-b', 'main')
  const base = commit()
  git('switch', '-c', 'work')
  const api = await startGitHub()
  /** As actions/checkout does it: one commit, and no branch. */
  function checkOut(sha) {
    const workspace = mkdtempSync(join(sandbox.root, 'checkout-'))
    const there = gitIn(sandbox, workspace)
    there('init')
    there('remote', 'add', 'origin', pathToFileURL(origin).href)
    there('fetch', '--depth=1', 'origin', sha)
    there('checkout', '--detach', sha)
    return workspace
  }
  const act = (sha, event, more) => runAction(sandbox, { workspace: checkOut(sha), api, event, ...more })
  return {
    ...{ ...app, origin, git, commit, base, github: api, checkOut, act },
    /** Commits all, and runs the Action on the merge that GitHub would make. */
    push({ from, ...more } = {}) {
      const head = commit()
      const tree = git('merge-tree', '--write-tree', 'main', head)
      const merge = git('commit-tree', tree, '-p', 'main', '-p', head, '-m', 'Merge')
      git('update-ref', 'refs/pull/7/merge', merge)
      return act(merge, pullRequest(base, head, from), more)
    },
  }
}

test('a pull request is blocked, fails and passes by its reviews, in one comment', async () => {
  const { api, folder, github, push, byHand, signOff, git, commit, origin } = await openRepository()
  git('switch', 'main')
  appendFileSync(join(origin, 'buses/SKILL.md'), 'Somebody else’s change.\n')
  commit()
  git('switch', 'work')
  appendFileSync(join(folder, 'SKILL.md'), 'Mind the gauge.\n')
  const inputs = { 'require-sign-off': 'true' }

  const unreviewed = await push({ inputs })
  expect(unreviewed, unreviewed.log).toMatchObject({ status: 3, result: 'not-measured' })
  expect(unreviewed.summary).toMatch(/1 of 1 changed skill is not ready[^]*Nobody has signed off[^]*Save for CI/)
  expect(unreviewed.summary).not.toContain('buses')
  expect(unreviewed.commands[0]).toMatch(/^::error file=tides\/cases\.yaml,line=1,title=Release check of tides::/)
  const [own] = github.comments
  expect(own.body).toContain(unreviewed.summary.trim())
  // A page of others' comments, each of which copies the mark.
  const copies = Array.from({ length: 100 }, (_, id) => ({ id, body: own.body, user: { login: 'bo', type: 'User' } }))
  github.comments.unshift(...structuredClone(copies))

  const [, attemptId] = await byHand([['loaded', 'pass']])
  await api.saveReview(attemptId, { verdict: 'fail', score: null, note: `Wrong port ${HOSTILE}`, ticks: [] })
  await api.saveReviews()
  const failed = await push({ inputs })
  expect(failed).toMatchObject({ status: 1, result: 'fail' })
  expect(own.body).toContain('Wrong port')
  expect(failed.commands.filter((line) => !/^::(error|warning) file=tides\//.test(line))).toEqual([])

  await api.saveReview(attemptId, { verdict: 'pass', score: null, note: '', ticks: [] })
  await signOff()
  await api.saveReviews()
  expect(await push({ inputs })).toMatchObject({ status: 0, result: 'pass' })
  expect(own.body).toMatch(/the changed skill is ready[^]*By Ann on/)
  expect(github.writes).toEqual(['POST', 'PATCH', 'PATCH'])
  expect(github.comments.slice(0, 100)).toEqual(copies)
})

test('a fork is not sampled, and its token fails nothing', async () => {
  const { api, github, push, byHand } = await openRepository()
  // The review file is all that this pull request adds.
  await byHand([['loaded', 'pass']])
  await api.saveReviews()
  github.isReadOnly = true
  const { status, result, commands, summary } = await push({ from: 'bo/skills', inputs: { sample: '--agent claude' } })
  expect([status, result]).toEqual([0, 'pass'])
  expect(summary).toContain('Nothing was sampled')
  expect(commands.at(-1)).toMatch(/^::notice::The token of a pull request from a fork cannot comment/)
})

if (isFull)
  test('the base is found for each event, or else every skill is checked', async () => {
    const { folder, github, push, act, commit, base, sandbox, checkOut } = await openRepository()
    expect(await push()).toMatchObject({ status: 0, result: 'unchanged' })
    expect(github.writes).toEqual([])
    appendFileSync(join(folder, 'SKILL.md'), 'Mind the gauge.\n')
    const [before, , , head] = [commit(), commit(), commit(), commit()]
    const pushed = (ref, from) => ({ ref, before: from, repository: { default_branch: 'main' } })
    const [only, all] = [/1 of 1 changed skill/, /2 of 2 skills[^]*every skill was checked/]
    for (const [name, sha, event, title] of [
      ['pull_request', head, pullRequest(base, head), only],
      ['pull_request', base, pullRequest(base, head), all],
      ['merge_group', head, { merge_group: { base_sha: base } }, only],
      ['push', head, pushed('refs/heads/work', before), only],
      ['push', head, pushed('refs/heads/main', before), /no skill has changed/],
      ['push', head, pushed('refs/heads/main', '0'.repeat(40)), all],
      ['pull_request_target', base, pullRequest(base, head), /could not finish[^]*pull\\_request\\_target/],
    ])
      expect((await act(sha, event, { name })).summary, name).toMatch(title)

    const workspace = checkOut(head)
    gitIn(sandbox, workspace)('remote', 'remove', 'origin')
    github.isReadOnly = true
    const cutOff = await runAction(sandbox, { workspace, api: github, event: pullRequest(base, head) })
    expect(cutOff.summary).toMatch(all)
    expect(cutOff.commands.at(-1)).toMatch(/^::warning::.*pull-requests: write/)
  })

if (isFull)
  test('it samples, runs the scripts, and says what was wrong with an input', async () => {
    const { folder, push, plays, github, sandbox } = await openRepository({ agents: ['claude'] })
    writeFiles(folder, { 'skillwalk.yaml': 'gate: {reviews: false}' })
    plays(LOADS)
    const sampled = await push({
      inputs: { sample: '--agent claude --samples 1 --case "Low water"', language: 'zh-CN' },
    })
    expect(sampled, sampled.log).toMatchObject({ status: 0, result: 'pass' })
    expect(sampled.summary).toContain('均可发布')

    for (const inputs of [
      { 'require-sign-off': 'yes' },
      { path: '$(touch x); nowhere' },
      { sample: '--agnet claude' },
    ]) {
      expect(await push({ inputs })).toMatchObject({ status: 2, result: 'error' })
      expect(github.comments.at(-1).body).toContain('could not finish')
    }

    const suite = `import test from 'node:test'\ntest('sum', () => { throw new Error(${JSON.stringify(HOSTILE)}) })\n`
    writeFiles(folder, { 'tests/sum.test.mjs': suite, 'SKILL.md': `${skillText()}\nSee [it](references/gone.md).\n` })
    const { status, commands, log } = await push()
    expect([status, log]).toEqual([1, expect.stringContaining('##[error]forged')])
    expect(commands).toContainEqual(expect.stringMatching(/^::\w+ file=tides\/SKILL\.md,line=\d+,title=references::/))
    expect(commands).toContainEqual(expect.stringMatching(/title=[^:]*sum::.*%0A::error::forged/))
    expect(commands.filter((line) => !/^::(error|warning) file=tides\//.test(line))).toEqual([])
    expect(log).not.toContain(sandbox.env.ANTHROPIC_API_KEY)
  })

if (isFull)
  test('routing fails the job for an unchanged skill that loses its prompts, and when it is not measured', async () => {
    const { origin, git, commit, push, plays } = await openRepository({ agents: ['claude'] })
    const cases = JSON.stringify([{ prompt: 'Next bus?', should_trigger: true }])
    git('switch', 'main')
    writeFiles(origin, { 'buses/cases.yaml': cases, 'trams/SKILL.md': OTHER.replaceAll('buses', 'trams') })
    commit()
    git('switch', 'work')
    git('merge', 'main')
    writeFiles(origin, { 'tides/SKILL.md': OTHER.replace('buses', 'tides') })
    const inputs = { sample: '--routing --agent claude --samples 1 --case "Next bus"' }
    plays([{ skill: 'tides' }])
    const taken = await push({ inputs })
    expect(taken, taken.log).toMatchObject({ status: 1, result: 'fail' })
    expect(taken.summary).toMatch(/2 of 2 skills are not ready[^]*### buses[^]*loaded tides first/)

    plays([{ status: 400 }])
    expect((await push({ inputs })).summary).toMatch(/could not finish[^]*Routing is not fully measured/)

    // The prompts of a skill that is removed go elsewhere, though no other has changed.
    git('checkout', 'main', '--', 'tides')
    git('rm', '-r', 'trams')
    plays([{ skill: 'tides' }])
    expect((await push({ inputs })).summary).toMatch(/1 of 1 skill is not ready[^]*### buses[^]*loaded tides first/)
  })

test('a report counts each model of an agent apart', () => {
  const runs = [sample([[YES, HIT]], { model: 'large' }), sample([[YES, MISS]], { model: 'small' })]
  const skills = [{ name: 'tides', exitCode: 1, release: release(runs, { cases: [YES] }) }]
  const text = reportText({ skills, notices: [], commit: '', mask: (each) => each }).replaceAll('\\', '')
  expect(text).toContain('  - Claude Code (large) · 1/1\n  - Claude Code (small) · 0/1')
})

test('text in a report stays text, and a report of any library fits in a comment', () => {
  const failing = (note) => release([walk([[YES, by(HIT, { ...FAIL, note, tester: HOSTILE })]])], { cases: [YES] })
  const reportOf = (skills) =>
    reportText({ skills, notices: [], commit: '', mask: (text) => text.replaceAll('hunter2', '[masked]') })
  const text = reportOf([{ name: HOSTILE, exitCode: 1, release: failing(`hunter2 ${HOSTILE}`) }])
  const html = new MarkdownIt({ html: true, linkify: true }).render(text)
  const tags = new Set(html.match(/(?<=<)[\w!]+/g))
  expect([...tags]).toEqual(['h2', 'table', 'thead', 'tr', 'th', 'tbody', 'td', 'h3', 'ul', 'li', 'strong'])
  expect(html.match(/<td>/g)).toHaveLength(4)
  expect(html).toContain('&lt;img src=x&gt;')
  expect(html).not.toMatch(/@octocat|#12|www\.|:tada:|hunter2/)

  const long = { name: '潮'.repeat(500), exitCode: 1, release: failing('<'.repeat(5000)) }
  const ready = { name: 'ready', exitCode: 0, release: release([], { cases: [] }) }
  const large = reportOf([...Array(2000).fill(ready), ...Array(500).fill(long)])
  expect(Buffer.byteLength(large)).toBeLessThan(64_000)
  expect(large).toMatch(/500 of 2,?500[^]*❌ 潮[^]*does not fit/)
})

const actionlint = findActionlint()

test.runIf(actionlint)('the steps and the documented workflows pass actionlint', () => {
  const examples = readFileSync(join(ROOT, 'docs/ci.md'), 'utf8').match(/(?<=```yaml\n)[^]*?(?=```)/g)
  expect(examples).toHaveLength(2)
  // It does not look into an action's steps, so they are given to it as a workflow too.
  const inputs = Object.fromEntries(Object.keys(ACTION.inputs).map((name) => [name, { type: 'string' }]))
  const outputs = Object.fromEntries(Object.entries(ACTION.outputs).map(([name, { value }]) => [name, value]))
  const job = { 'runs-on': 'ubuntu-latest', outputs, steps: ACTION.runs.steps }
  const workflows = [
    ...examples.map((example) => example.replace('OWNER/skillwalk@main', './')),
    stringify({ on: { workflow_call: { inputs } }, jobs: { job } }),
  ]
  function lint(texts) {
    const files = Object.fromEntries(texts.map((text, index) => [`.github/workflows/${index}.yml`, text]))
    const own = { '.git/HEAD': '', 'action.yml': readFileSync(join(ROOT, 'action.yml')) }
    return spawnSync(actionlint, ['-no-color'], {
      cwd: writeFiles(tempFolder(), { ...files, ...own }),
      encoding: 'utf8',
    })
  }
  expect(lint(workflows)).toMatchObject({ status: 0, stdout: '', stderr: '' })
  expect(lint([workflows[1].replace('sample:', 'sampel:')]).stdout).toContain('input "sampel" is not defined')
})
