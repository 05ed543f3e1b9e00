export const JUDGE = {
  'outcome.loaded': 'Skill loaded',
  'outcome.denied': 'Load denied',
  'outcome.other-skill': 'Another skill loaded',
  'outcome.not-loaded': 'Skill did not load',
  'outcome.not-measured': 'Not measured',

  'reason.left-for-source': "A tool call touched the skill's source folder, where the agent could have read the cases.",
  'reason.left-for-source.remedy':
    "Make the instructions refer to files relative to the skill's own folder, then run the case again.",
  'reason.left-for-data':
    "A tool call touched Skillwalk's data folder, where the agent could have read earlier results.",
  'reason.left-for-data.remedy': 'Run the case again, and refuse that tool call when the agent asks.',
  'reason.other-copy': 'Another copy of the skill loaded, not the one under test.',
  'reason.other-copy.remedy':
    'Check where the agent found it, in the timeline or the terminal, then run the case again.',
  'reason.not-listed': 'The agent did not tell the model about the skill, so it could not have been chosen.',
  'reason.not-listed.remedy':
    'Look for a setting that hides it: `paths` or `disable-model-invocation` in the front matter, or a rule in the agent’s configuration.',
  'reason.glimpsed': 'A tool showed the model part of the instructions, so the skill neither loaded nor stayed out.',
  'reason.glimpsed.remedy': 'See that call in the timeline, then decide yourself or run the case again.',
  'reason.empty-reply': 'The model’s reply is empty, so it may have stopped before it had finished.',
  'reason.empty-reply.remedy': 'Run the case again. If it stays empty, try another model or provider.',
  'reason.in-baseline': 'The model was told about the skill, or read it, so this is no baseline.',
  'reason.in-baseline.remedy': 'Use the clean set-up, which hides your own copy.',
  'reason.not-invoked': 'The agent did not load the skill even when it was invoked by name.',
  'reason.not-invoked.remedy':
    'See in the evidence what it did instead, and under Checks whether this agent can load it.',
  'reason.stated': 'The tester said so.',
  'reason.stated.remedy': 'Run the case again.',
  'reason.servers-hidden': 'The skill requires an MCP server that is not in this set-up, or did not start: {servers}.',
  'reason.servers-hidden.remedy':
    'Stage the server from a file, or use the set-up `mine` if you have it configured. If it is there, check its command or address.',
  'reason.denied': 'The model asked for the skill, but did not get it: {refusal}',
  'reason.denied.remedy': 'Run the case again, and allow the skill when the agent asks.',
  'reason.met-without-load': 'The expectations were met, but the skill did not load, so they show nothing about it.',
  'reason.met-without-load.remedy':
    'Say in the case whether it should trigger, or give the verdict yourself in a walkthrough.',
  'reason.unread': '{detail}',
  'reason.unread.remedy':
    '{cause, select, lack {Give this machine what it lacks, then run the case again} empty {Run the case again} other {Open the attempt to see its evidence}}.',
  'reason.failure': '{message}',
  'reason.failure.remedy': '{remedy}',
  'reason.other-follow-up': 'The model got a message that was not the case’s next follow-up.',
  'reason.other-follow-up.remedy': 'Run the case again, and let its follow-ups be sent before you type.',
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
  'layer.delivery': 'what it delivered',

  diagnosis: 'Start with {layer}: {because}',
  'diagnosis.missing-dependency': 'something that a script needs is missing. {script} said “{said}”',
  'diagnosis.no-permission': 'a script lacks a permission. {script} said “{said}”',
  'diagnosis.wrong-path': 'the path of a script leads nowhere. {script} said “{said}”',
  'diagnosis.wrong-arguments': 'a script rejects the arguments that the agent gives it. {script} said “{said}”',
  'diagnosis.script-failed': '{script} failed{exitCode, plural, =0 {} other { with exit code {exitCode}}}.',
  'diagnosis.name-only': 'this agent told the model the name, and not the description.',
  'diagnosis.triggers-wrongly': 'it triggers wrongly. Say what the skill is not for.',
  'diagnosis.not-chosen': 'the skill was on offer, and the model did not load it.',
  'diagnosis.rival': 'a competing skill, {skill}, took the prompt. Say how the two differ.',
  'diagnosis.servers-hidden': '{servers} is not in the set-up, or did not start.',
  'diagnosis.never-runs': 'the skill loads, but {tool} never runs. Check its path.',
  'diagnosis.drift': 'the format drifts. {detail}',
  'diagnosis.unmet': 'an expectation is not met. {expectation}.',

  'oddity.lacking': 'Lacks the {parts} that the rest have.',
  'oddity.extra': 'Has the {parts} that the rest lack.',
  'oddity.unlike': 'Lacks the {parts} that other prompts give.',
  'oddity.part': '{kind, select, heading {heading} key {key} other {file}} “{name}”',
} as const
