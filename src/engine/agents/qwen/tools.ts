import type { ToolNames } from '../grants'

export const SHELL = 'run_shell_command'
export const WRITERS = ['write_file', 'edit', 'notebook_edit']

/** All that it has of its own, short of those for media. */
export const OWN_TOOLS = [
  ...[SHELL, ...WRITERS, 'skill', 'agent', 'read_file', 'glob', 'grep_search', 'list_directory', 'lsp', 'monitor'],
  ...['web_fetch', 'web_search', 'ask_user_question', 'tool_search', 'tool_call', 'read_mcp_resource', 'todo_write'],
  ...['enter_plan_mode', 'exit_plan_mode', 'enter_worktree', 'exit_worktree', 'list_agents', 'send_message'],
  ...['task_stop', 'task_create', 'task_update', 'task_list', 'team_create', 'team_delete', 'team_plan_approval'],
  ...['cron_create', 'cron_list', 'cron_delete', 'loop_wakeup', 'get_goal', 'update_goal', 'propose_goal', 'workflow'],
  ...['artifact', 'record_artifact', 'record_source', 'report_findings', 'zoom_image', 'display_image', 'image_gen'],
  ...['exec', 'save_memory', 'create_sub_session', 'request_shutdown'],
]

export const TOOL_NAMES: ToolNames = { shell: SHELL, write: 'write_file|edit', skill: 'skill' }
