export const JUDGE = {
  'outcome.loaded': 'Skill loaded',
  'outcome.denied': 'Load denied',
  'outcome.other-skill': 'Another skill loaded',
  'outcome.not-loaded': 'Skill did not load',
  'outcome.not-measured': 'Not measured',

  'reason.left-for-source': 'A tool call touched the skill’s source folder, where the agent could have read the cases.',
  'reason.left-for-source.remedy':
    'In the instructions, use paths that are relative to the skill’s folder. Then run the case again.',
  'reason.left-for-data':
    'A tool call touched Skillwalk’s data folder, where the agent could have read earlier results.',
  'reason.left-for-data.remedy': 'Run the case again, and refuse that tool call when the agent asks.',
  'reason.other-copy': 'Another copy of the skill loaded, not the one under test.',
  'reason.other-copy.remedy':
    'Look in the timeline or the terminal to see where the agent found that copy. Then run the case again.',
  'reason.not-listed': 'The agent did not tell the model about the skill, so the model could not choose it.',
  'reason.not-listed.remedy':
    'Look for a setting that hides the skill: `paths` or `disable-model-invocation` in the front matter, or a rule in the agent’s own settings.',
  'reason.glimpsed':
    'A tool showed the model only part of the instructions, so Skillwalk cannot say whether the skill loaded.',
  'reason.glimpsed.remedy':
    'Look at that tool call in the timeline. Then give the verdict yourself, or run the case again.',
  'reason.empty-reply': 'The model’s reply is empty, so it may have stopped before it had finished.',
  'reason.empty-reply.remedy': 'Run the case again. If the reply is still empty, try another model or provider.',
  'reason.in-baseline':
    'This attempt does not count as a baseline, because the model was told about the skill or read it.',
  'reason.in-baseline.remedy': 'Use the `clean` agent settings, which hide your own copy of the skill.',
  'reason.not-invoked': 'The agent did not load the skill even when it was invoked by name.',
  'reason.not-invoked.remedy':
    'Look at the evidence to see what the agent did instead. The Checks screen shows whether this agent can load the skill.',
  'reason.stated': 'The tester reported this outcome.',
  'reason.stated.remedy': 'Run the case again.',
  'reason.servers-hidden':
    'The skill requires an MCP server that is not in these agent settings, or did not start: {servers}.',
  'reason.servers-hidden.remedy':
    'Add the server from an MCP file, or use the `mine` agent settings if your own agent has it. If the server is already there, check its command or address.',
  'reason.denied': 'The model asked for the skill, but did not get it: {refusal}',
  'reason.denied.remedy': 'Run the case again, and allow the skill when the agent asks.',
  'reason.met-without-load':
    'The expectations were met, but the skill did not load, so this attempt says nothing about the skill.',
  'reason.met-without-load.remedy':
    'Say in the case whether it should trigger, or give the verdict yourself in a walkthrough.',
  'reason.unread': '{detail}',
  'reason.unread.remedy':
    '{cause, select, lack {Provide what is missing on this machine, then run the case again.} empty {Run the case again.} other {Open the attempt to see its evidence.}}',
  'reason.failure': '{message}',
  'reason.failure.remedy': '{remedy}',
  'reason.other-follow-up': 'The model got a message that was not the case’s next follow-up.',
  'reason.other-follow-up.remedy': 'Run the case again, and wait until its follow-ups have been sent before you type.',
  'reason.not-followed-up': 'The attempt ended before the case’s follow-ups were answered.',
  'reason.not-followed-up.remedy': 'Run the case again.',

  'failure.interrupted': 'The turn was interrupted from the terminal.',
  'failure.interrupted.remedy': 'Run the case again, and let the turn end.',

  'layer.description': 'the description',
  'layer.name': 'the name',
  'layer.instructions': 'the instructions',
  'layer.template': 'the output template',
  'layer.scripts': 'the scripts',
  'layer.requirements': 'the requirements',
  'layer.delivery': 'the output files',

  diagnosis: 'Start with {layer}. {because}',
  'diagnosis.missing-dependency': 'Something that a script needs is missing. {script} said “{said}”',
  'diagnosis.no-permission': 'A script lacks a permission. {script} said “{said}”',
  'diagnosis.wrong-path': 'A script was not found at the path that the agent used. {script} said “{said}”',
  'diagnosis.wrong-arguments': 'A script rejected the arguments that the agent gave it. {script} said “{said}”',
  'diagnosis.script-failed': '{script} failed{exitCode, plural, =0 {} other { with exit code {exitCode}}}.',
  'diagnosis.name-only': 'This agent told the model the skill’s name, but not its description.',
  'diagnosis.triggers-wrongly': 'The skill loaded when it should not have. Say what the skill is not for.',
  'diagnosis.not-chosen': 'The model was offered the skill, but did not load it.',
  'diagnosis.rival': 'The model loaded another skill, {skill}, instead. Say how the two differ.',
  'diagnosis.servers-hidden': '{servers} is not in the agent settings, or did not start.',
  'diagnosis.never-runs': 'The skill loaded, but {tool} never ran. Check its path.',
  'diagnosis.drift': 'The reply is not in the expected format. {detail}',
  'diagnosis.unmet': 'This expectation was not met: {expectation}.',

  'oddity.lacking': 'Lacks the {parts} that the other samples have.',
  'oddity.extra': 'Has the {parts} that the other samples lack.',
  'oddity.unlike': 'Lacks the {parts} that the samples of other prompts have.',
  'oddity.part': '{kind, select, heading {heading} key {key} other {file}} “{name}”',
} as const
