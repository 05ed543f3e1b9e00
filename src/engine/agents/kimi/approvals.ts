// Kimi Code takes no rule and no hook that allows a call. So what needs no question is allowed with the tester's key.
import { z } from 'zod'
import type { Observation } from '../../../domain/model/evidence'
import { isSameGrant, type Grant } from '../../../domain/model/grant'
import type { Request } from '../agent'
import { grantOf, isPlain } from '../grants'
import { isSamePath } from '../spelling'

/** What it shows the tester of a call. */
export const Shown = z.object({
  toolName: z.string(),
  display: z.object({ command: z.string(), cwd: z.string(), path: z.string() }).partial().catch({}),
})
type Shown = z.infer<typeof Shown>

export class Approvals {
  /** By id, whether each open question was put to the tester. */
  private readonly open = new Map<string, boolean>()
  private due: string | null = null

  constructor(private readonly request: Pick<Request, 'skill' | 'grants' | 'mocks'>) {}

  private grantIn({ toolName, display: { command, cwd, path } }: Shown): { grant?: Grant } {
    const { skill } = this.request
    const move = cwd && !isSamePath(skill.workspace, cwd) ? `cd ${cwd} && ` : ''
    const input = command === undefined ? { file_path: path } : { command: move + command }
    return grantOf({ tool_name: toolName, tool_input: input }, skill)
  }

  private isMocked({ toolName, display: { command = '' } }: Shown): boolean {
    const { servers = {}, shell } = this.request.mocks ?? {}
    if (toolName !== 'Bash') return Object.keys(servers).some((name) => toolName.startsWith(`mcp__${name}__`))
    return isPlain(command) && (shell?.commands ?? []).some((name) => `${command} `.startsWith(`${name} `))
  }

  /** `shown` is null for a question of the model's. Each subagent has its own log, so `isAlone` is false while one works. */
  asked(id: string, shown: Shown | null, isAlone: boolean): Observation[] {
    const { grant } = shown ? this.grantIn(shown) : {}
    const isGranted = grant && this.request.grants?.some((each) => isSameGrant(each, grant))
    // With another question open, or one that is not yet in its log, the key could answer that one.
    const isAllowed = shown !== null && isAlone && this.open.size === 0 && (isGranted || this.isMocked(shown))
    this.open.set(id, !isAllowed)
    if (isAllowed) this.due = id
    return isAllowed ? [] : [{ type: 'permission-asked', tool: shown?.toolName ?? 'question', ...(grant && { grant }) }]
  }

  answered(id: string): Observation[] {
    const wasPut = this.open.get(id)
    this.open.delete(id)
    // The next request may have the same id.
    if (this.due === id) this.due = null
    return wasPut ? [{ type: 'permission-answered' }] : []
  }

  /** Its first choice allows the call once. Enter would take whichever the tester has moved to. */
  takeKeys(): string {
    const isDue = this.due !== null
    this.due = null
    return isDue ? '1' : ''
  }
}
