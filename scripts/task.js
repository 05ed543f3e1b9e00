// The entry point of every npm script. It gets a recent Node and the packages, then runs the task.
import { isNodeRecent } from '../bin/node-version.js'
import { installPackages, rerunUnderRecentNode } from './install.js'

const [task, ...args] = process.argv.slice(2)

if (isNodeRecent) {
  installPackages('.')
  import('./tasks.js').then(({ TASKS }) => TASKS[task](args))
} else rerunUnderRecentNode()
