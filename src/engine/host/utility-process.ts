import { firstLanguage } from '../../domain/model/language'
import { speak } from '../../messages/language'
import { connectWindow, startEngine } from './connection'
import type { FileRequest } from '../delivery/served'
import { Engine } from '../workbench/engine'
import { userEnvironment } from '../process/environment'
import { NOT_FOUND } from '../files/page'
import { dataFolder } from '../paths'

// The entry point on the desktop. The main process sends a port for each window and for each file that a window asks
// for, and a bare message to quit. Its arguments are the app's language, and any folder to open.
const options = {
  dataFolder: dataFolder(),
  env: userEnvironment(process.env.SKILLWALK_FROM_SHELL === '1'),
  folder: process.argv[3],
  label: process.env.SKILLWALK_LABEL,
}
await speak(firstLanguage([process.argv[2]]))
let engine = startEngine(options)
let hasAnswered = false

async function quit(): Promise<void> {
  if (engine instanceof Engine) await engine.close()
  process.exit(0)
}

process.on('SIGTERM', () => void quit())
process.parentPort.on('message', ({ data, ports: [port] }) => {
  if (!port) return void quit()
  if (data !== 'connect')
    return port.postMessage(engine instanceof Engine ? engine.files.read(data as FileRequest) : NOT_FOUND)
  // A window that has been told why it could not start is asking it to try again.
  if (hasAnswered && !(engine instanceof Engine)) engine = startEngine(options)
  hasAnswered = true
  const disconnect = connectWindow(engine, {
    post: (message) => port.postMessage(message),
    on: (receive) => port.on('message', ({ data }) => receive(data)),
  })
  port.on('close', disconnect).start()
})
