import type { Problem } from '../../domain/model/problem'
import { problem } from '../../messages/phrase'

/** The space after it keeps a closing `@file` or `$skill` from opening a menu, which would take the Enter. */
export function pasted(text: string): string {
  return `\x1b[200~${text} \x1b[201~`
}

export function slashCommandOf(text: string): string | undefined {
  return /^\s*\/([\p{L}\p{N}_:-]+)(?=\s|$)/u.exec(text)?.[1]
}

export function refuseQuit(name: string, text: string): Problem | null {
  if (!/^(exit|quit|:w?q!?)$/i.test(text.trim())) return null
  return problem('agent.quit-command', { name, text: text.trim() })
}

/** For an agent that runs a slash command even after a space. */
export function refuseCommand(name: string, text: string, skillName: string): Problem | null {
  const command = slashCommandOf(text)
  if (command === undefined || command === skillName) return refuseQuit(name, text)
  return problem('agent.slash-command', { name, command })
}
