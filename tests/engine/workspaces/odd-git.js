// A user whose own git would spoil any commit that it had a part in.
import { chmodSync } from 'node:fs'
import { join } from 'node:path'
import { writeFiles } from '../../support/sandbox.js'

export const ODD_GIT = { GIT_AUTHOR_NAME: 'The user', GIT_INDEX_FILE: 'their-index' }

export function withOddGit({ home }) {
  writeFiles(home, {
    '.gitconfig': `[user]\nname = The user\nemail = u@example.com\n[commit]\ngpgsign = true\n[core]\nhooksPath = ${home}/hooks\nautocrlf = true\n[init]\ndefaultBranch = trunk`,
    '.config/git/ignore': '*.txt',
    'hooks/pre-commit': '#!/bin/sh\nexit 1',
  })
  chmodSync(join(home, 'hooks/pre-commit'), 0o755)
}
