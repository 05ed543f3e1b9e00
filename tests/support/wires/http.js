import { randomUUID } from 'node:crypto'

export const newId = (prefix) => `${prefix}_${randomUUID().replaceAll('-', '')}`

export function sendJson(response, status, value) {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(value))
}

/** Server-sent events. One that has a `type` is named after it. */
export function sendEvents(response, events) {
  const line = (event) =>
    `${event.type ? `event: ${event.type}\n` : ''}data: ${typeof event === 'string' ? event : JSON.stringify(event)}\n\n`
  response.writeHead(200, { 'content-type': 'text/event-stream' }).end(events.map(line).join(''))
}

/** Makes the response stop before its last events, and close the connection. */
export function dropMidway(response) {
  response.end = (text) => response.write(text.slice(0, text.length * 0.6), () => response.destroy())
}

/** Makes the response wait before the last place where it has this text. */
export function pauseBefore(response, mark, ms) {
  const end = response.end.bind(response)
  response.end = (text) => {
    response.write(text.slice(0, text.lastIndexOf(mark)))
    setTimeout(() => end(text.slice(text.lastIndexOf(mark))), ms)
  }
}

/** By name: the folder of each skill in an `<available_skills>` block. A built-in skill may have no SKILL.md. */
export function skillsInXml(text) {
  const entries = text.matchAll(/<skill>\s*<name>(.*?)<\/name>[^]*?<location>(?:file:\/\/)?(.*?)(?:\/SKILL\.md)?</g)
  return new Map([...entries].map(([, name, folder]) => [name, folder]))
}
