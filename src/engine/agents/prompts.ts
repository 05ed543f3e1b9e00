import type { Problem } from '../../domain/model/problem'

/** The space after it keeps a closing `@file` or `$skill` from opening a menu, which would take the Enter. */
export function pasted(text: string): string {
  return `\x1b[200~${text} \x1b[201~`
}

export function slashCommandOf(text: string): string | undefined {
  return /^\s*\/([\p{L}\p{N}_:-]+)(?=\s|$)/u.exec(text)?.[1]
}

export function refuseQuit(agentName: string, text: string): Problem | null {
  if (!/^(exit|quit|:w?q!?)$/i.test(text.trim())) return null
  return {
    message: `${agentName} would take “${text.trim()}” as the command to quit, and the model would never see it.`,
    remedy: 'Add a word to it.',
  }
}

/** For an agent that runs a slash command even after a space. */
export function refuseCommand(agentName: string, text: string, skillName: string): Problem | null {
  const command = slashCommandOf(text)
  if (command === undefined || command === skillName) return refuseQuit(agentName, text)
  return {
    message: `${agentName} would take /${command} as one of its own commands, and the model would never see it.`,
    remedy: 'Reword it so that it does not begin with a slash.',
  }
}
