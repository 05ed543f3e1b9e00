import { randomBytes, timingSafeEqual } from 'node:crypto'
import { once } from 'node:events'
import { createServer, type IncomingMessage } from 'node:http'
import type { AddressInfo } from 'node:net'
import { WebSocketServer } from 'ws'
import { keyOfHost } from '../../domain/contract/pages'
import { messageOf } from '../../domain/model/problem'
import { refusal } from '../../messages/problem'
import { LIMITS } from '../../domain/model/limits'
import { say } from '../../messages/say'
import { connectWindow } from './connection'
import type { Engine } from '../workbench/engine'
import { hashOf } from '../files/hash'
import { isOfAttempt, NOT_FOUND, readPage, type PageFile } from '../files/page'

const LARGEST_MESSAGE = 2 * LIMITS.sentRecordBytes
/** Any port, since an SSH tunnel may change it. A name that only resolves to loopback is refused. */
const LOOPBACK = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/

export interface Server {
  readonly url: string
  close(): void
}

/** The page itself is public. All that the engine knows or does lies behind the socket, which needs the token, and gives out the files' addresses. */
export async function serve(engine: Engine, port: number): Promise<Server> {
  const token = randomBytes(24).toString('base64url')
  const isLocal = ({ headers }: IncomingMessage): boolean => LOOPBACK.test(headers.host ?? '')
  const isAllowed = (request: IncomingMessage): boolean => {
    const given = new URLSearchParams(request.url?.split('?')[1]).get('token') ?? ''
    const hasToken = timingSafeEqual(Buffer.from(hashOf(given)), Buffer.from(hashOf(token)))
    return hasToken && isLocal(request) && request.headers.origin === `http://${request.headers.host}`
  }

  const server = createServer((request, response) => {
    const { host = '', range, accept } = request.headers
    const url =
      (isLocal(request) || keyOfHost(host)) &&
      URL.parse(`http://${host}${request.url?.startsWith('/') ? request.url : '/'}`)
    if (!url)
      return void response
        .writeHead(403, { 'content-type': 'text/plain; charset=utf-8' })
        .end(say('server.wrong-address'))
    const send = ({ status, headers, body }: PageFile): unknown => response.writeHead(status, headers).end(body)
    const languages = (): string[] => request.headers['accept-language']?.split(/[,;]/) ?? []
    if (!isOfAttempt(url)) return void readPage(url, languages).then(send)
    // In a tab of its own, nothing would keep a generated page from going to another site.
    send(
      request.headers['sec-fetch-dest'] === 'document'
        ? NOT_FOUND
        : engine.files.read({ url: url.href, range, accept }),
    )
  })
  const sockets = new WebSocketServer({ noServer: true, maxPayload: LARGEST_MESSAGE })
  server.on('upgrade', (request, connection, head) => {
    connection.on('error', () => connection.destroy())
    if (!isAllowed(request)) return void connection.end('HTTP/1.1 403 Forbidden\r\n\r\n')
    sockets.handleUpgrade(request, connection, head, (socket) => {
      const disconnect = connectWindow(engine, {
        post: (message: string) => socket.send(message),
        on: (receive) => socket.on('message', receive),
        serialize: JSON.stringify,
        deserialize: (data: Buffer): unknown => JSON.parse(data.toString()),
      })
      socket.on('close', disconnect).on('error', () => socket.terminate())
    })
  })

  await once(server.listen(port, '127.0.0.1'), 'listening').catch((error: unknown) => {
    throw refusal('server.port', { port, cause: messageOf(error) })
  })
  return {
    // After `#`, the token is never sent with a request for the page.
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/#token=${token}`,
    close() {
      sockets.clients.forEach((socket) => socket.terminate())
      server.closeAllConnections()
      server.close()
    },
  }
}
