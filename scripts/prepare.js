// npm runs this before it packs the project, and twice when it installs it from a git URL.
import { existsSync, lstatSync, mkdirSync, realpathSync, unlinkSync } from 'fs'
import { join } from 'path'
import { ROOT, run } from './install.js'

const { _PACOTE_NO_PREPARE_: isForGitUrl, npm_config_global_prefix: prefix = '' } = process.env
const installed = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', 'skillwalk')

if (!isForGitUrl) run(process.execPath, ['scripts/task.js', 'build'])
else if (
  existsSync(installed) &&
  lstatSync(installed).isSymbolicLink() &&
  realpathSync(installed) === realpathSync(ROOT)
) {
  // The first of the two, with -g: npm has linked its temporary clone into place, and would unpack into that and delete it.
  // Nothing else has been unpacked there yet, only because package.json has `bundleDependencies`.
  unlinkSync(installed)
  mkdirSync(installed)
}
