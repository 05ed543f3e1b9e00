// Reports the speed goals. A miss is printed as a miss, and never fails a build. The method is in docs/figures.md.
import { cpus } from 'node:os'
import { AGENT_IDS } from '../tests/support/sandbox.js'
import { measureBoard } from './board.js'
import { measureReading, measureScrolling } from './cases.js'
import { measureFindings, measureLibrary, measureReopening } from './checks.js'
import { measureFileSearch } from './delivery.js'
import { measureFlood, measureLongWalkthrough } from './endurance.js'
import { measureGallery } from './gallery.js'
import { measureHistory } from './history.js'
import { measureImports } from './import.js'
import { measureLaunch } from './launch.js'
import { measureLibraryGrowth, measureLibraryRun } from './library-run.js'
import { measureNote } from './note.js'
import { measureMemory, measureSampling } from './sampling.js'
import { median, percentile } from './statistics.js'
import { measureStopping } from './stopping.js'
import { measureRunAhead, measureWalkthrough } from './walkthrough.js'

const ms = (value) => `${value.toFixed(0)} ms`
const spread = (values) => `median ${ms(median(values))}, p95 ${ms(percentile(values, 0.95))}, of ${values.length}`
const bothWays = (name, work, command) => Object.entries({ [name]: work, '  the whole command': command })

function report(name, figure, goal, isMet) {
  console.log(`${name.padEnd(20)} ${figure}. Goal: ${goal}. ${isMet ? 'Met' : 'MISSED'}.`)
}

function reportRatio(name, rounds, key, goal) {
  const ratios = rounds.map((round) => round[key] / round.bare)
  const [ratio, least, most] = [median(ratios), Math.min(...ratios), Math.max(...ratios)]
  const range = `${least.toFixed(2)} to ${most.toFixed(2)} in ${rounds.length} rounds`
  const figure = `${ratio.toFixed(3)} times a bare loop of ${ms(median(rounds.map(({ bare }) => bare)))} (${range})`
  report(name, figure, `${goal} times`, ratio <= goal)
}

const BENCHES = {
  async launch() {
    const { painted, answered, empty } = await measureLaunch()
    const figure = ({ time, ratio }) => `${ratio.toFixed(2)} times an empty window (${ms(time)} against ${ms(empty)})`
    report('Launch to Home', figure(painted), '1.3 times', painted.ratio <= 1.3)
    console.log(`${'  engine answered'.padEnd(20)} ${figure(answered)}.`)
  },
  async library() {
    if (!process.env.SKILLWALK_CORPUS)
      return console.log('Library: not measured. Set SKILLWALK_CORPUS to a folder of skill repositories.')
    const { skills, ours, theirs, megabytes, tenfold } = await measureLibrary(process.env.SKILLWALK_CORPUS)
    report(
      `${skills} skills`,
      `${(ours / theirs).toFixed(2)} times skill-check (${ms(ours)} against ${ms(theirs)})`,
      '1.5 times',
      ours / theirs <= 1.5,
    )
    report('Their peak memory', `${megabytes.toFixed(0)} MB`, 'under 400 MB', megabytes < 400)
    report('Ten times as many', `${(tenfold / ours).toFixed(1)} times as long`, '11 times', tenfold / ours <= 11)
    const { shown, checked } = await measureReopening(process.env.SKILLWALK_CORPUS)
    report('Reopened in the app', spread(shown), 'under 300 ms', median(shown) < 300)
    console.log(`${'  checked again'.padEnd(20)} ${spread(checked)}.`)
  },
  async board() {
    const { rounds, frames, unknown, undigested } = await measureBoard()
    const [shown, current, checked] = ['shown', 'current', 'checked'].map((key) => rounds.map((round) => round[key]))
    report('Board, last results', spread(shown), 'under 300 ms', median(shown) < 300)
    report('  all confirmed', spread(current), 'under 500 ms', median(current) < 500)
    console.log(`${'  checked again'.padEnd(20)} ${spread(checked)}.`)
    console.log(
      `${'  first launch'.padEnd(20)} ${ms(unknown)} with no results, ${ms(undigested)} with none judged yet.`,
    )
    report('  scrolling frames', spread(frames), 'p95 under 20 ms', percentile(frames, 0.95) < 20)
  },
  async findings() {
    const times = await measureFindings()
    report('Save to findings', spread(times), 'under 300 ms', percentile(times, 0.95) < 300)
  },
  async cases() {
    for (const { path, command, start } of await measureReading()) {
      for (const [name, time] of bothWays(path, command - start, command))
        report(name, `5,000 cases in ${ms(time)}`, 'under 1000 ms', time < 1000)
    }
    const frames = await measureScrolling()
    report('Scrolling frames', spread(frames), 'p95 under 20 ms', percentile(frames, 0.95) < 20)
  },
  async walkthrough() {
    const { echoes, saves } = await measureWalkthrough()
    report('Key to echo', spread(echoes), 'p95 under 30 ms', percentile(echoes, 0.95) < 30)
    report('Save to next agent', spread(saves), 'under 150 ms', percentile(saves, 0.95) < 150)
  },
  async note() {
    for (const count of [200, 2000]) {
      const times = await measureNote(count)
      report(
        `Note, ${count.toLocaleString('en')} cases`,
        spread(times),
        'p95 under 20 ms',
        percentile(times, 0.95) < 20,
      )
    }
  },
  async ahead() {
    const times = await measureRunAhead()
    report('Save to next result', spread(times), 'under 150 ms', percentile(times, 0.95) < 150)
  },
  async gallery() {
    const { opens, scores } = await measureGallery()
    report('Gallery of 50', spread(opens), 'under 500 ms', percentile(opens, 0.95) < 500)
    report('Key to score', spread(scores), 'under 50 ms', percentile(scores, 0.95) < 50)
  },
  async history() {
    const times = await measureHistory()
    const figure = `${ms(times.cold)} from launch to Overview, of which ${ms(times.opened)} to the skill’s screens`
    report('After an upgrade', figure, 'under 3000 ms', times.cold < 3000)
    for (const screen of ['Overview', 'Overview, changed', 'History'])
      report(screen, spread(times[screen]), 'under 200 ms', median(times[screen]) < 200)
    for (const format of ['HTML', 'JSON'])
      report(`1,000 as ${format}`, spread(times[format]), 'under 2000 ms', median(times[format]) < 2000)
    report('Echo meanwhile', spread(times.echoes), 'p95 under 30 ms', percentile(times.echoes, 0.95) < 30)
  },
  async import() {
    for await (const { bulk, size, megabytes, time, waits } of measureImports()) {
      const figure = `${size.toFixed(0)} MB in ${ms(time)}, peaking at ${megabytes.toFixed(0)} MB`
      report(`Import: ${bulk}`, figure, 'under 300 MB', megabytes < 300)
      const longest = Math.max(...waits)
      report('  evidence waited', `${spread(waits)}, at most ${ms(longest)}`, 'under 500 ms', longest < 500)
    }
  },
  async sampling() {
    for (const agent of process.env.SKILLWALK_AGENTS?.split(',') ?? AGENT_IDS) {
      const rounds = await measureSampling(agent)
      for (const [name, key] of bothWays(`20 on ${agent}`, 'sampling', 'command')) reportRatio(name, rounds, key, 1.15)
    }
  },
  async stopping() {
    for (const agent of process.env.SKILLWALK_AGENTS?.split(',') ?? AGENT_IDS)
      reportRatio(`20 × 3 on ${agent}`, await measureStopping(agent), 'command', 0.8)
  },
  async 'library-run'() {
    for (const agent of process.env.SKILLWALK_AGENTS?.split(',') ?? ['claude']) {
      const { skills, attempts, rounds } = await measureLibraryRun(agent)
      reportRatio(`${attempts} attempts of ${skills} skills on ${agent}`, rounds, 'command', 1.1)
    }
  },
  async 'library-growth'() {
    const { sizes, commands } = await measureLibraryGrowth()
    for (const { name, few, many } of commands) {
      const figure = `${(many / few).toFixed(1)} times as long for ${sizes[1]} skills as for ${sizes[0]} (${ms(many)} against ${ms(few)})`
      report(name, figure, '11 times', many / few <= 11)
    }
  },
  async endurance() {
    const { first, most } = await measureLongWalkthrough()
    report(
      '30 cases',
      `${(most / first).toFixed(2)} times the first case’s memory (${first.toFixed(0)} to ${most.toFixed(0)} MB)`,
      '1.5 times',
      most / first < 1.5,
    )
  },
  async flood() {
    const { before, halfway, most, keys, seconds } = await measureFlood()
    const sizes = `${before.toFixed(0)} MB before, ${halfway.toFixed(0)} by half way, ${most.toFixed(0)} at most, in ${seconds.toFixed(0)} s`
    report('200 MB printed', sizes, 'the second half adds under a tenth', most / halfway < 1.1)
    report('A key meanwhile', spread(keys), 'p95 under 100 ms', percentile(keys, 0.95) < 100)
  },
  async files() {
    for (const { name, without, withIt } of await measureFileSearch()) {
      const figure = `file_contains adds ${Math.round(withIt - without) || 0} MB to a peak of ${without.toFixed(0)} MB`
      report(`24 MB of ${name}`, figure, 'under 100 MB', withIt - without < 100)
    }
  },
  async memory() {
    const [early, late] = await measureMemory()
    const change = (kind) => `${kind} ${early[kind].toFixed(1)} to ${late[kind].toFixed(1)} MB`
    const isFlat = late.heap / early.heap <= 1.1 && late.resident / early.resident <= 1.1
    report('Attempts 100 to 500', `${change('heap')}, ${change('resident')}`, 'within a tenth', isFlat)
  },
}

console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.versions.node}`)
const chosen = process.argv.slice(2)
for (const [name, bench] of Object.entries(BENCHES)) if (chosen.length === 0 || chosen.includes(name)) await bench()
