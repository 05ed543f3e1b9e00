#!/usr/bin/env node
// Kept to syntax that an old Node can parse, so that it can say that Node is too old.
// No catalogue is loaded yet, so each message is in both languages.
import { existsSync } from 'fs'
import nodeModule from 'module'
import { isNodeRecent, NODE_TOO_OLD } from './node-version.js'

const root = new URL('..', import.meta.url)
const cli = new URL('out/main/cli.js', root)

function refuse(message) {
  console.error(message)
  process.exitCode = 2
}

if (!isNodeRecent) refuse(NODE_TOO_OLD)
else if (!existsSync(cli) || !existsSync(new URL('node_modules/better-sqlite3', root))) {
  refuse(
    'Skillwalk is not built yet.\nRun `npm run build` in its folder.\nSkillwalk 尚未构建。\n请在它的文件夹中运行 `npm run build`。',
  )
} else {
  nodeModule.enableCompileCache()
  import(cli.href).catch((error) => {
    refuse(`Skillwalk could not load: ${error.message}\nDelete node_modules in its folder, then run \`npm run build\`.`)
    refuse('Skillwalk 无法加载。\n请删除它的文件夹中的 node_modules，然后运行 `npm run build`。')
  })
}
