// Codex reads a skill with a command. Where it can run none, the lack of a load says nothing of the skill.
import type { Failure } from '../../../domain/model/evidence'
import { clip, oneLine } from '../../../domain/model/words'
import { problem } from '../../../messages/phrase'
import { refusal } from '../../../messages/problem'
import type { Named } from '../failures'

/** How its sandbox on each system, or the start of the shell, fails before the command has begun. */
const CANNOT_START =
  /^(bwrap: |sandbox-exec: ).*|^.*(windows sandbox( failed)?: |error running landlock|bubblewrap is unavailable|Failed to create unified exec process|failed to spawn code-mode host).*/m
/** On Windows with no sandbox it says this of every command. With one, only of a dangerous one. */
const BLOCKED = /rejected: blocked by policy/

/** `status` is Codex's own word on its Windows sandbox. */
export function refuseWithoutSandbox(system: string, status: string | undefined): void {
  if (system !== 'windows' || (status !== 'notConfigured' && status !== 'updateRequired')) return
  throw refusal('codex.no-sandbox', { status })
}

/** Whether the commands of a conversation could start. */
export class Shell {
  private complaint: string | null = null
  private hasRun = false
  /** The command that could not start was for the skill, so no other makes up for it. */
  private wasForSkill = false

  /** Returns whether this output of a failed command says that it never began. */
  failed(output: string, isForSkill: boolean): boolean {
    const [said] = CANNOT_START.exec(output) ?? (this.hasRun ? null : BLOCKED.exec(output)) ?? []
    if (said === undefined) return false
    this.complaint = said
    this.wasForSkill ||= isForSkill
    return true
  }

  succeeded(isForSkill: boolean): void {
    this.hasRun = true
    if (isForSkill || !this.wasForSkill) [this.complaint, this.wasForSkill] = [null, false]
  }

  /** Why the turn that has just ended shows nothing, if so. */
  close({ name, version }: Named): Failure | null {
    const said = this.complaint && clip(oneLine(this.complaint), 300)
    ;[this.complaint, this.wasForSkill] = [null, false]
    if (!said) return null
    return { cause: 'crash', fault: 'no-shell', ...problem('codex.no-commands', { name, version, said }) }
  }
}
