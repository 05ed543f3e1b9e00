#!/usr/bin/env node
// Prints high and low water as JSON, from an invented tide with one lunar wave and a spring-neap swell.
import { parseArgs } from 'node:util'

const HOUR = 3_600_000
const DAY = 24 * HOUR
const HALF_TIDE = 6.2103 * HOUR
const SPRING_TO_SPRING = 14.765 * DAY
const MOST_DAYS = 14
const PORTS = new Map([
  ['gull-cove', { lag: 2.4 * HOUR, mean: 2.5, swing: 1.5 }],
  ['st-marys', { lag: 4.9 * HOUR, mean: 3.1, swing: 1.9 }],
])

function refuse(message) {
  console.error(message)
  process.exit(1)
}

const options = {
  port: { type: 'string', default: 'gull-cove' },
  date: { type: 'string', default: new Date().toISOString().slice(0, 10) },
  days: { type: 'string', default: '1' },
}
let values
try {
  values = parseArgs({ options }).values
} catch (error) {
  refuse(error.message)
}
const port = PORTS.get(values.port) ?? refuse(`There is no port ${values.port}. Use ${[...PORTS.keys()].join(' or ')}.`)
const start = Date.parse(values.date)
if (Number.isNaN(start) || new Date(start).toISOString().slice(0, 10) !== values.date) {
  refuse(`${values.date} is not a date in the calendar.`)
}
const days = Number(values.days)
if (!Number.isInteger(days) || days < 1 || days > MOST_DAYS)
  refuse(`The table covers 1 to ${MOST_DAYS} days at a time.`)

const tides = []
for (let turn = Math.ceil((start - port.lag) / HALF_TIDE); turn * HALF_TIDE + port.lag < start + days * DAY; turn++) {
  const time = turn * HALF_TIDE + port.lag
  const swing = port.swing * (1 + 0.25 * Math.cos((2 * Math.PI * time) / SPRING_TO_SPRING))
  const isHigh = turn % 2 === 0
  const [date, clock] = new Date(time).toISOString().split('T')
  const height = Number((port.mean + (isHigh ? swing : -swing)).toFixed(1))
  tides.push({ water: isHigh ? 'high' : 'low', date, time: clock.slice(0, 5), height_m: height })
}
console.log(JSON.stringify({ port: values.port, zone: 'GMT', tides }))
