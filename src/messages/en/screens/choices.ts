export const CHOICES_SCREEN = {
  'choices.effort': 'Reasoning effort',

  'choices.declared': 'Configurations for the release',
  'choices.undeclared':
    'Your choice below is not one of these configurations, so it will not count for the release check.',

  'choices.kind.clean': 'Clean.',
  'choices.kind.clean.about': 'Your other skills, memory and MCP servers are hidden.',
  'choices.kind.mine': 'Mine.',
  'choices.kind.mine.about': 'The agent keeps them, so your other skills compete for each prompt as in everyday use.',
  'choices.neighbours.remove': 'Leave out {folder}',
  'choices.settings': 'Agent settings',
  'choices.neighbours': 'Neighbour skills',
  'choices.neighbours.hint': 'The folder of another skill to give the agent too',
  'choices.choose': 'Choose…',
  'choices.rule': 'Routing rule',
  'choices.rule.hint': 'Instructions for the agent, saved in the workspace as its AGENTS.md, CLAUDE.md or the like',
  'choices.mcp': 'MCP servers',
  'choices.mcp.hint': 'The path of a JSON file with “mcpServers”',
  'choices.descriptions': 'Always send descriptions.',
  'choices.descriptions.about': 'Some agents tell the model only the skills’ names by default.',
  'choices.no-sandbox': 'Run generated code even without a sandbox.',
  'choices.no-sandbox.about': 'A case’s commands can then reach your files and the network.',
  'choices.commands': 'Allow any command and the network.',
  'choices.commands.about': 'Otherwise the agent can use only its workspace and the skill’s scripts.',

  'choices.trust-and-start': 'Trust folder and start',

  'choices.errors': 'The checks found {count, plural, one {# error} other {# errors}}.',
  'choices.errors.remedy': 'Fix the errors first, so that you do not waste model calls.',
  'choices.unmet': 'The skill needs something that is missing: {names}.',
  'choices.unmet.remedy': 'Cases may fail because of this, even if the skill is correct.',
  'choices.scripts-failed': '{count, plural, one {# script test} other {# script tests}} failed.',
  'choices.scripts-failed.remedy': 'Fix the scripts first, so that you do not waste model calls.',
  'choices.case-problems': 'The case files have {count, plural, one {# problem} other {# problems}}.',
  'choices.case-problems.remedy': 'Cases that could not be read will not be tested.',
  'choices.see-checks': 'See checks',
  'choices.see-requirements': 'See requirements',
  'choices.see-scripts': 'See scripts',
  'choices.see-cases': 'See cases',

  'choices.walk': '{action}: {count, plural, one {# attempt} other {# attempts}}',
  'choices.sample':
    'Sample: {mayStop, select, true {up to } other {}}{count, plural, one {# attempt} other {# attempts}}',
  'choices.plan-sampling': 'Sample…',
} as const
