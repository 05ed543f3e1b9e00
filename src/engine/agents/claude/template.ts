// What Claude Code does to a skill's instructions before the model reads them.
import { LIMITS } from '../../../domain/model/limits'
import { lineAt } from '../../files/text'
import type { SkillText } from '../../skills/front-matter'
import type { LiveCommand, Template } from '../profile'

/** It leaves `$1.80`, `$1,500`, `$10`, `$B$2` and the plainest awk alone. A code fence protects nothing. */
const PLACEHOLDER =
  /'\{\s*print\s+(?:\$\d+[\s,]*)+\}'|(?<![A-Za-z]|(?<!\\)\\)(\$\d)(?!\w|\.\d|,\d{3})|(?<!(?<!\\)\\)(\$ARGUMENTS)/g
/** A code span comes first, so that a `!` which ends one starts no command. */
const COMMAND = /```!\s*([^]*?)```|(?<![!`])`[^`\n]+`|(?<=^|\s)!`([^`]+)`/g
/** It runs these unasked, at least in some forms. */
const MAY_ONLY_READ =
  /^(git|ls|cat|head|tail|wc|echo|printf|pwd|date|find|grep|rg|sed|sort|uniq|cut|tr|jq|tree|stat|file|diff|du|df|ps|id|which|type|command|test|\[|true|false|cd|basename|dirname|realpath|readlink|uname|whoami|hostname|nproc|uptime|docker|if|for)(\s|$)|^\w+=|^\S+ (--version|-v)\b/

/** Whether `allowed-tools` has a rule for the command's program. */
function isAllowed(text: SkillText, command: string): boolean {
  const rules = JSON.stringify(text.fields.get('allowed-tools')?.value ?? '')
  const program = command.split(/\s/)[0]?.replace(/["']/g, '') ?? ''
  return [...rules.matchAll(/Bash(?:\((?:\\")?([^\s:*)\\]*))?/g)].some(([, start = '']) => program.startsWith(start))
}

function commandsIn(text: SkillText): LiveCommand[] {
  if (!text.body.includes('!`') && !text.body.includes('```!')) return []
  const found = [...text.body.matchAll(COMMAND)].filter(([whole]) => /^(!|```!)/.test(whole))
  return found.slice(0, LIMITS.findingsOfOneRule).flatMap(({ 1: block, 2: inline, index }) => {
    const command = (block ?? inline)?.trim()
    if (!command) return []
    const needsApproval = !MAY_ONLY_READ.test(command) && !isAllowed(text, command)
    return [{ command, needsApproval, line: text.bodyOffset + lineAt(text.body, index) }]
  })
}

export const template: Template = {
  placeholdersIn: (line) =>
    [...line.matchAll(PLACEHOLDER)].flatMap(({ 1: word, 2: all, index }) => {
      const written = word ?? all
      return written ? [{ written, index }] : []
    }),
  commandsIn,
}
