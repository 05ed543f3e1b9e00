import { connectWindow, startEngine } from './connection'
import { Engine } from './engine'
import { userEnvironment } from './environment'
import { dataFolder } from './paths'

/** The entry point on the desktop. The main process sends a port for each window, and a bare message to quit. */
const engine = startEngine({
  dataFolder: dataFolder(),
  env: userEnvironment(process.env.SKILLWALK_FROM_SHELL === '1'),
  folder: process.argv[2],
  label: process.env.SKILLWALK_LABEL,
})

async function quit(): Promise<void> {
  if (engine instanceof Engine) await engine.close()
  process.exit(0)
}

process.on('SIGTERM', () => void quit())
process.parentPort.on('message', ({ ports: [port] }) => {
  if (!port) return void quit()
  const disconnect = connectWindow(engine, {
    post: (message) => port.postMessage(message),
    on: (receive) => port.on('message', ({ data }) => receive(data)),
  })
  port.on('close', disconnect).start()
})
