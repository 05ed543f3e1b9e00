// Reports the speed goals. A miss is printed as a miss, and never fails a build. The method is in docs/figures.md.
import { cpus } from 'node:os'
import { measureLaunch } from './launch.js'
import { median, percentile } from './statistics.js'
import { measureWalkthrough } from './walkthrough.js'

const ms = (value) => `${value.toFixed(0)} ms`
const spread = (values) => `median ${ms(median(values))}, p95 ${ms(percentile(values, 0.95))}, of ${values.length}`

function report(name, figure, goal, isMet) {
  console.log(`${name.padEnd(20)} ${figure}. Goal: ${goal}. ${isMet ? 'Met' : 'MISSED'}.`)
}

const BENCHES = {
  async launch() {
    const { ours, empty } = await measureLaunch()
    const figure = `${(ours / empty).toFixed(2)} times an empty window (${ms(ours)} against ${ms(empty)})`
    report('Launch to usable', figure, '1.5 times', ours / empty <= 1.5)
  },
  async walkthrough() {
    const { echoes, saves } = await measureWalkthrough()
    report('Key to echo', spread(echoes), 'p95 under 30 ms', percentile(echoes, 0.95) < 30)
    report('Save to next agent', spread(saves), 'under 150 ms', percentile(saves, 0.95) < 150)
  },
}

console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.versions.node}`)
const chosen = process.argv.slice(2)
for (const [name, bench] of Object.entries(BENCHES)) if (chosen.length === 0 || chosen.includes(name)) await bench()
