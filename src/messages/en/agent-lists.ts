export const AGENT_LISTS = {
  'agents.missing': 'Not installed: {names}',
  'agents.missing.about': 'Install one in a terminal, or set its path if you already have it.',
  'agents.on-demand': 'Downloads when you first use it',
  'agents.show-missing': 'Agents that are not installed…',
  'agents.untested': '{count} of these agents have not had a self-test yet. Each one sends two prompts.',
  'agents.untested.cli':
    '{names} have had no self-test on this machine. Run `skillwalk doctor --try {agent}`, and the same for the others, to check with two prompts that Skillwalk can measure each.',

  'cli.doctor.missing': 'Not installed',
  'cli.doctor.none': 'No agent can run here yet. Install one of these, and log in to it:',

  'installer.waiting': 'Downloading {names}…',
  'installer.waiting.remedy': 'This can take a few minutes, the first time only.',
  'installer.cancel': 'Cancel download',
  'installer.cancelled': 'The download of {name} was cancelled.',
  'installer.cancelled.remedy': 'Start again to download it, or choose another agent.',
  'installer.gone':
    '{name} was not downloaded, because the program that launched Skillwalk stopped answering: {cause}.',
  'installer.gone.remedy': 'Close Skillwalk and launch it again.',
} as const
