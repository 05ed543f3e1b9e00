import { Engine } from '../engine/workbench/engine'
import { userEnvironment } from '../engine/process/environment'
import { dataFolder } from '../engine/paths'
import { serve } from '../engine/host/server'
import { say } from '../messages/say'
import { openable } from './openable'
import { EXIT, print, printJson, tell, type Exit, type JsonOption } from './output'

export async function serveApp(
  given: string | undefined,
  { port = 0, json }: JsonOption & { port?: number },
): Promise<Exit> {
  const folder = given && (await openable(given))
  const label = process.env.SKILLWALK_LABEL
  const engine = new Engine({ dataFolder: dataFolder(), env: userEnvironment(true), folder, label })
  try {
    const server = await serve(engine, port)
    const stopped = new Promise((resolve) =>
      ['SIGINT', 'SIGTERM', 'SIGHUP'].forEach((name) => process.on(name, resolve)),
    )
    if (json) await printJson(() => ({ url: server.url }))
    else print(server.url)
    tell(say('cli.serve.ready'))
    await stopped
    server.close()
  } finally {
    await engine.close()
  }
  return EXIT.passed
}
