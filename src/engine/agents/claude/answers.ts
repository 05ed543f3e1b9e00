// How a case's answers reach AskUserQuestion: a hook waits for the file in which Skillwalk leaves them.
import { isWindows } from '../../process/windows'
import type { Answered } from '../agent'

/** Without a tool for its prompts, it does not offer the model AskUserQuestion. With one, it offers plan mode too. */
export const ASKING = ['--permission-prompt-tool', 'stdio', '--disallowed-tools=EnterPlanMode,ExitPlanMode']

// Not translated: commands, and what the model is told.
const IN_SH = `f="$SKILLWALK_ANSWERS$(sed -n 's/.*"tool_use_id":"\\([^"]*\\)".*/\\1/p' | tr -cd 'A-Za-z0-9_-')"; until [ -f "$f" ]; do sleep 0.1; done; cat "$f"`
// Not translated: a command.
const IN_POWERSHELL = [
  `$id = [regex]::Match([Console]::In.ReadToEnd(), '"tool_use_id":"([^"]*)"').Groups[1].Value`,
  "$f = $env:SKILLWALK_ANSWERS + ($id -replace '[^A-Za-z0-9_-]', '')",
  'while (-not [IO.File]::Exists($f)) { Start-Sleep -Milliseconds 100 }',
  '$b = [IO.File]::ReadAllBytes($f); [Console]::OpenStandardOutput().Write($b, 0, $b.Length)',
].join('; ')
const WAIT_SECONDS = 60

export function answerHooks(): object {
  const command = isWindows()
    ? `powershell.exe -NoProfile -EncodedCommand ${Buffer.from(IN_POWERSHELL, 'utf16le').toString('base64')}`
    : IN_SH
  const hooks = [{ type: 'command', command, timeout: WAIT_SECONDS }]
  return { PreToolUse: [{ matcher: 'AskUserQuestion', hooks }] }
}

/** What the hook prints. With no answers it decides nothing, and the tester is asked. */
export function hookOutput({ answers }: Answered, input: Readonly<Record<string, unknown>> | undefined): object {
  if (!answers || !input) return {}
  const texts = (input.questions as { question: string }[]).map(({ question }) => question)
  const updatedInput = { ...input, answers: Object.fromEntries(texts.map((text, index) => [text, answers[index]])) }
  return { hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: 'allow', updatedInput } }
}
