export const SELF_TEST = {
  'link.found': 'Found',
  'link.version': 'Version',
  'link.login': 'Login',
  'link.listed': 'Lists the skill',
  'link.evidence': 'Evidence read',
  'link.script': 'Script ran',
  'link.passed': 'passed',
  'link.failed': 'failed',
  'link.not-tried': 'not tried',

  'self-test.notice':
    'This sends two short prompts to {name} on your own login: one that must load a built-in skill, and one that must not. Nothing is added to your history or results.',
  'self-test.first-use': 'This agent has not had a self-test yet.',
  'self-test.new-version': 'This version is new, and has not had a self-test yet.',
  'self-test.offer':
    '{name} {version} has had no self-test on this machine. Run `skillwalk doctor --try {agent}` to check, with two prompts, that Skillwalk can measure it.',

  'self-test.running':
    '{promptsSent, select, 0 {Starting the agent. Nothing has been sent yet.} other {Prompt {promptsSent} of 2…}}',
  'self-test.passed': 'Skillwalk can measure skills on {name} here.',
  'self-test.failed':
    'The self-test of {name} failed, after {promptsSent, plural, =0 {no prompt} one {# prompt} other {# prompts}}.',
  'self-test.cancelled':
    'The self-test was cancelled, after {promptsSent, plural, =0 {no prompt} one {# prompt} other {# prompts}}.',

  'self-test.answered': '{isNamed, select, true {{model}} other {The model}} answered',
  'self-test.read': 'One prompt loaded the skill, and the other did not',
  'self-test.ran': 'The script printed the right number',

  'self-test.busy': 'The self-test of {name} is still running.',
  'self-test.busy.remedy': 'Wait for it, or cancel it.',
  'self-test.no-report': 'There is no self-test to report on.',
  'self-test.no-report.remedy': 'Run a self-test first.',
  'self-test.try-again':
    'Run the self-test again. If it still fails, try another model, or save a report and send it with a bug report.',
  'self-test.no-answer': 'The model did not answer within {seconds} seconds.',
  'self-test.no-answer.remedy':
    'Send the agent a prompt in your own terminal, to see whether it is waiting for a login, a proxy or an answer from you.',
  'self-test.no-end': 'The model began to answer, but Skillwalk did not see its turn end within {seconds} seconds.',
  'self-test.no-end.remedy':
    'Try a faster model. If that makes no difference, save a report and send it with a bug report.',
  'self-test.not-told': 'The agent found the skill, but did not tell the model about it.',
  'self-test.not-told.remedy': 'Check that skills are not turned off in the agent’s settings or in your company’s.',
  'self-test.not-loaded':
    'The prompt asked for the skill by name, but Skillwalk did not see it load. The model said: “{reply}”',
  'self-test.not-loaded.remedy':
    'Run the self-test again, or try a model that can call tools. If it still fails, save a report and send it with a bug report.',
  'self-test.load-unseen':
    'The model ran the skill’s script, but Skillwalk saw no load. Skillwalk could wrongly report that your skills do not load.',
  'self-test.load-unseen.remedy':
    'Run the self-test again. If it still fails, update Skillwalk, or save a report and send it with a bug report.',
  'self-test.loaded': 'The skill loaded for a prompt that has nothing to do with the skill.',
  'self-test.loaded.remedy':
    'Run the self-test again, or try another model. If it still fails, save a report and send it with a bug report.',
  'self-test.not-run': 'The model loaded the skill, but did not run its script.',
  'self-test.not-run.remedy': 'Check that the agent’s settings allow a shell tool, or try another model.',
  'self-test.refused': 'The agent refused to run `{command}`. It said: “{said}”',
  'self-test.refused.remedy':
    'Look in the agent’s settings for a rule that blocks this command. If there is none, save a report and send it with a bug report.',
  'self-test.broke': '`{command}` did not print the expected number. Its output was: “{said}”',
  'self-test.broke.remedy':
    'Check that the agent can run a command in your own terminal. You may need to set up its sandbox.',
} as const
