// Gives OpenCode's question tool the answers that Skillwalk leaves in a file for each call.
import { existsSync, readFileSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'

const POLL_MS = 50

export function answering(client, files) {
  /** The ids by which Skillwalk knows the calls, by the provider's. */
  const parts = new Map()
  const request = (method, url, body) =>
    client._client[method]({ url, body, headers: { 'Content-Type': 'application/json' } })

  async function reply({ id, tool }) {
    const path = () => `${files}${parts.get(tool?.callID)}`
    while (!existsSync(path())) await sleep(POLL_MS, null, { ref: false })
    const answers = JSON.parse(readFileSync(path(), 'utf8'))
    if (answers) await request('post', `/question/${id}/reply`, { answers: answers.map((answer) => [answer]) })
  }

  return {
    see(type, properties) {
      if (properties?.part?.tool === 'question') parts.set(properties.part.callID, properties.part.id)
      if (type === 'question.asked') void reply(properties)
    },
    /** `opencode run` forbids questions in its session, since it expects nobody to be there. */
    async allow(sessionID) {
      const { data: { parentID, permission = [] } = {} } = await client.session.get({ path: { id: sessionID } })
      if (parentID || permission.findLast((rule) => rule.permission === 'question')?.action !== 'deny') return
      const allowed = [...permission, { permission: 'question', pattern: '*', action: 'allow' }]
      await request('patch', `/session/${sessionID}`, { permission: allowed })
    },
  }
}
