import { once } from 'node:events'
import { connect } from 'node:net'
import { LIMITS } from '../../domain/model/limits'
import { messageOf } from '../../domain/model/problem'
import type { Requirement, RequirementResult } from '../../domain/model/requirement'
import { phrase } from '../../messages/phrase'
import { findSecrets } from '../secrets/shapes'
import type { SkillContent } from '../skills/content'

type Verdict = Pick<RequirementResult, 'status' | 'detail'>

const PORTS: Readonly<Record<string, number>> = {
  rtsp: 554,
  rtsps: 322,
  rtmp: 1935,
  mqtt: 1883,
  mqtts: 8883,
  ws: 80,
  wss: 443,
  ftp: 21,
}
const URL_PATTERN = /\b(?:https?|rtsps?|rtmp|mqtts?|wss?|ftp|tcp):\/\/[^\s"'`)\]|\\，。；、）」]+/g
const HOST_AND_PORT =
  /(?<![\w.:/@-])(?:localhost|\d{1,3}(?:\.\d{1,3}){3}|(?:[a-z\d-]+\.)+(?:local|lan|internal|com|net|org|io|cn)):\d{2,5}(?![\w:])/g
/** Placeholders, names that are no addresses, and a cloud machine's own metadata service. */
const NOT_AN_ADDRESS =
  /[<>{}$*…]|\.\.\.|your[-_]|xxx|\bexample\.|\.(example|test|invalid)\b|www\.w3\.org|schemas\.|\b0\.0\.0\.0|169\.254\.|metadata\.google/i
const SECONDS = 8
const AT_ONCE = 6

/** Without any login that was written into it. */
export function namedAddresses({ texts, belonging }: SkillContent): Requirement[] {
  const addresses = new Map<string, Requirement>()
  for (const { path: file, text } of texts.values()) {
    if (belonging.leftOut.has(file) || /licen[cs]e|lock\b|\.(xsd|xml|svg)$/i.test(file)) continue
    for (const [written] of [...text.matchAll(URL_PATTERN), ...text.matchAll(HOST_AND_PORT)]) {
      const name = written
        .replace(/[.,;:!?*>]+$/, '')
        .replace(/#.*/, '')
        .replace(/\/\/[^/]*@/, '//')
      if (NOT_AN_ADDRESS.test(name) || findSecrets(name).length > 0 || addresses.has(name)) continue
      addresses.set(name, { kind: 'address', name, range: '', optional: false, file })
    }
  }
  return [...addresses.values()]
}

async function reach(address: string): Promise<Verdict> {
  const signal = AbortSignal.timeout(SECONDS * 1000)
  const url = new URL(address.includes('://') ? address : `tcp://${address}`)
  if (!url.protocol.startsWith('http')) {
    const socket = connect({
      host: url.hostname,
      port: Number(url.port) || (PORTS[url.protocol.slice(0, -1)] ?? 0),
      signal,
    })
    await once(socket, 'connect').finally(() => socket.destroy())
    return { status: 'met', detail: phrase('required.connects') }
  }
  // HEAD asks a server to do nothing, and a redirect is an answer, so no other address is ever contacted.
  const { status } = await fetch(url, { method: 'HEAD', redirect: 'manual', signal })
  const isGone = status === 404 || status === 410 || (status >= 500 && status !== 501)
  return { status: isGone ? 'missing' : 'met', detail: phrase('required.answers', { status }) }
}

/** The only thing in Skillwalk that leaves the machine, and only on request. */
export async function checkAddresses(skill: SkillContent): Promise<RequirementResult[]> {
  const addresses = namedAddresses(skill)
  const results = addresses.map((each): RequirementResult => ({
    ...each,
    status: 'unknown',
    detail: phrase('required.too-many-addresses', { limit: LIMITS.addresses }),
  }))
  const queue = addresses.slice(0, LIMITS.addresses).entries()
  const work = async (): Promise<void> => {
    for (const [index, each] of queue) {
      const verdict = await reach(each.name).catch((error: Error): Verdict => {
        const detail = /Abort|Timeout/.test(error.name)
          ? phrase('required.timed-out', { seconds: SECONDS })
          : phrase('required.no-answer', { cause: messageOf(error.cause ?? error) })
        return { status: 'missing', detail }
      })
      results[index] = { ...each, ...verdict }
    }
  }
  await Promise.all(Array.from({ length: AT_ONCE }, work))
  return results
}
