export const CONVERSATIONS = {
  'turn.expectation': 'Turn {turn, number}: {expectation}',
  'detail.questions-asked':
    'The agent asked {count, plural, one {# question} other {# questions}}, including {asked, number} through its question tool.',
  'cell.unanswered': 'no answer',

  'answers.none-fits': 'The agent asked a question that none of the case’s answers fits: {question}',
  'answers.none-fits.remedy':
    'Under `answers` in the case, add words from this question and your answer. Only one answer may fit it.',
  'answers.not-received': 'The model did not get the case’s answer to its question.',
  'answers.not-received.remedy':
    'Run the case again, and do not type while the agent asks. With Claude Code, check that your settings allow hooks.',
  'answers.unsupported':
    '{name} does not let its model ask questions in a sampling, so {count, plural, one {# case that needs} other {# cases that need}} its question tool cannot be measured there.',
  'answers.unsupported.remedy': 'Run such cases in a walkthrough, or sample them with Claude Code or OpenCode.',

  'user.cannot-answer': 'The simulated user could not answer from its brief: {reason}',
  'user.cannot-answer.remedy': 'Add what is missing to the case’s `brief`, or say there that the user may make it up.',
  'user.not-json': 'The model that plays the user did not reply with the JSON that it was asked for.',
  'user.not-json.remedy': 'Run the case again. If this keeps happening, choose a stronger model.',
  'user.not-asked': 'The model that plays the user could not be asked. {message}',
  'user.not-asked.remedy': '{remedy}',
  'user.command':
    'The simulated user wrote an agent command, or named a file outside the workspace, so its message was not sent.',
  'user.command.remedy': 'Run the case again. If the agent asks for such a message, write it under `turns` yourself.',
  'user.too-long': 'The conversation is longer than the {limit, number} characters that a simulated user can read.',
  'user.too-long.remedy': 'Lower `max_turns`, or write the user’s messages under `turns`.',
  'user.over-limit':
    'The next case does not fit in the limit of {count, plural, one {# attempt} other {# attempts}}, since each call that its simulated user may make counts as one.',
  'user.over-limit.remedy': 'Resume the sampling, raise the limit, or lower the case’s `max_turns`.',
  'user.calls':
    'The simulated user adds up to {count, plural, one {# model call} other {# model calls}}, and the agent takes a turn after each.',

  'case-file.bad-turns': '`turns` must be a list, in which each turn has a `request` and may have an `expected`.',
  'case-file.turn-key': '`{key}` belongs to the whole case, not to one turn. Move it out of `turns`.',
  'case-file.turns-and-follow-ups':
    'This case has both `turns` and `follow_ups`. Write all its messages under `turns`.',
  'case-file.bad-answers':
    '`answers` must give words from each question and the answer to it, such as `Which port: Dover`.',
  'case-file.bad-user': '`user` needs a `brief`: a text that says what the user wants and knows.',
  'case-file.bad-max-turns':
    '`max_turns` must be a whole number from {least, number} to {limit, number}. It counts the case’s own turns too.',
  'case-edit.bad-max-turns':
    'The simulated user needs a limit from {least, number} to {limit, number} turns, since the case’s own turns count too.',
  'case-edit.bad-max-turns.remedy': 'Change the number of turns, then save again.',

  'dialogue.asked': 'Question: {question}',
  'dialogue.asked-with': 'Question: {question} (options: {options})',
  'dialogue.answered': 'Answer: {answer}',
  'dialogue.user-said': 'Simulated user:',
  'dialogue.user-said.line': 'Simulated user: {text}',
  'dialogue.user-stopped': 'The simulated user ended the conversation.',
  'dialogue.user-writing': 'The simulated user is writing. Please do not type.',
  'dialogue.case.answer': 'If asked “{question}”, the answer is “{answer}”.',
  'dialogue.case.option': 'If “{answer}” is offered, it is chosen.',
  'dialogue.case.user': 'Simulated user, for up to {count, number} turns: {brief}',

  'dialogue.form.turns': 'Turns, each judged on its own reply, steps and files',
  'dialogue.form.first-turn': 'Turn 1: the prompt',
  'dialogue.form.turn': 'Turn {turn, number}',
  'dialogue.form.turn-expectations': 'Expectations for turn {turn, number}',
  'dialogue.form.add-turn-expectation': 'Add an expectation for turn {turn, number}…',
  'dialogue.form.answers': 'Answers to the agent’s question tool',
  'dialogue.form.add-answer': 'Add an answer to a question',
  'dialogue.form.question': 'Words from question {number}',
  'dialogue.form.question-hint': 'Words from the question',
  'dialogue.form.answer': 'Answer {number}',
  'dialogue.form.answer-hint': 'The answer',
  'dialogue.form.user': 'Simulated user',
  'dialogue.form.add-user': 'Let a model play the user',
  'dialogue.form.brief': 'What the user wants and knows',
  'dialogue.form.brief-hint': 'You sail from Dover on Friday. Stop once you have the tide times.',
  'dialogue.form.max-turns': 'Most turns',
  'dialogue.row.answers': '{count, plural, one {# answer} other {# answers}}',
  'dialogue.row.user': 'simulated user',

  'dialogue.save': 'Save conversation as a case',
  'dialogue.save.about': 'Replays your messages and answers.',
  'dialogue.saved': 'The conversation was saved as a new case. Add its expectations on the Cases screen.',
  'dialogue.saved.masked':
    'The conversation was saved as a new case, with its secrets and home paths masked. Check it on the Cases screen.',
  'dialogue.undo': 'saving a conversation',
  'dialogue.nothing-to-save': 'This attempt has no messages or answers beyond those of its case.',
  'dialogue.nothing-to-save.remedy':
    'Send a follow-up or answer a question, wait for the turn to end, then save again.',
  'dialogue.already-saved': 'A case with this conversation already exists.',
  'dialogue.already-saved.remedy': 'You can edit it on the Cases screen.',
  'case-export.turn-expectations': 'expectations on single turns',
}
