export const ROUTING = {
  'purpose.routing': 'Routing',
  'target.library': 'the library {name}',
  'change.library': 'A description in the library has changed since then.',

  'history.kinds.routing': 'Routing runs',
  'sampling-screen.attempt.routing': 'Routing {number}',
  'reason.rival-denied': 'The model first asked for {skill}, but did not get it: {refusal}',
  'reason.rival-denied.remedy': 'Check that {skill} loads with nobody watching, then run routing again.',

  'routing.plan':
    '{skills, plural, one {# skill is} other {# skills are}} installed together. {cases, plural, one {# should-trigger case makes} other {# should-trigger cases make}} {attempts, plural, one {# attempt} other {# attempts}}. Each ends at the first load.',
  'routing.one-skill': '{path} has only one skill, and routing needs a library.',
  'routing.one-skill.remedy': 'Give the folder that holds all the skills.',
  'routing.no-cases': 'No skill in this library has a should-trigger case, so there is nothing to route.',
  'routing.no-cases.remedy': 'Add should-trigger cases to the skills. A prompt that names its skill does not count.',
  'routing.same-name':
    '{path} is left out, because {first} has the same name, {name}{isCopy, select, true {, and the same description} other {}}.',
  'routing.same-name.remedy':
    '{isCopy, select, true {The cases of {first} stand for both.} other {An agent installs only one skill of a name. Rename one of them, or routing cannot pass.}}',
  'routing.unreadable': '{path} is left out, because its SKILL.md cannot be read. {cause}',
  'routing.unreadable.remedy': 'Fix the file, and run routing again.',
  'routing.untestable': 'The cases of {name} cannot be sent. {cause}',
  'routing.untestable.remedy': 'Fix the skill, and run routing again.',
  'routing.unread-cases':
    '{name} has {count, plural, one {# problem} other {# problems}} in its case files, the first at {place}.',
  'routing.unread-cases.remedy': 'Some of its cases may be missing, so routing cannot pass until you fix that.',
  'routing.no-own-cases': '{count, plural, one {# skill has} other {# skills have}} no should-trigger case: {names}.',
  'routing.no-own-cases.remedy':
    '{count, plural, one {It is} other {They are}} still installed, and can take another skill’s prompts.',
  'routing.not-offered': '{agent} will not offer {name} to the model. {reason}',
  'routing.not-offered.remedy':
    '{hasCases, select, true {Its should-trigger cases are not sent there, and count as not measured.} other {It cannot take a prompt there.}}',
  'routing.needs-approval': '{agent} will refuse to load {name} with nobody watching. {reason}',
  'routing.needs-approval.remedy': 'An attempt that asks for it is not measured.',
  'routing.no-descriptions': '{agent} tells the model only the names of skills, so their descriptions play no part.',
  'routing.no-descriptions.remedy':
    'To test the descriptions, use `--send-descriptions`, or “Always send descriptions” in the app.',
  'routing.name-only':
    '{agent} has no room for {of, number} descriptions. It will send about {count, number} skills by name only: {names}.',
  'routing.name-only.remedy':
    'Users who install them all get the same. Shorten the longest descriptions, or split the library.',
  'routing.cut':
    '{agent} will cut about {count, number} of the {of, number} descriptions to their first {cutAt, number} characters or so: {names}.',
  'routing.cut.remedy': 'Put what tells a skill apart at the start of its description, or split the library.',
  'routing.unlisted':
    '{agent} has no room for {of, number} skills. It will leave about {count, number} out of its list: {names}.',
  'routing.unlisted.remedy': 'Their cases cannot be measured. Split the library.',
  'routing.edited': 'Its description changed as the run began.',
  'routing.send-rest':
    'The attempts that ended are kept. `skillwalk run <library> --routing --needed` sends only the rest.',
  'routing.on-agents': 'They run on {agents}.',
  'routing.all-changed':
    'The library’s descriptions have changed. That can move any prompt, so every skill’s cases are sent.',
  'routing.others': 'Other skills',
  'board.tab.routing': 'Routing',
  'board.step.routing': 'See routing',
  'improve.open': 'Improve…',
  'routing.edited.remedy': 'Run routing again.',
  'routing.running': 'Routing is still running.',
  'routing.running.remedy': 'Wait for it, or cancel it on the library’s Routing tab.',

  'routing.none': 'No skill',
  'routing.built-in': 'Built-in',
  'routing.built-in-named': '{name} (built-in)',
  'routing.not-measured': 'Not measured',
  'routing.expected': 'Expected',
  'routing.loaded': 'Loaded first',
  'routing.attempts': 'Attempts',
  'routing.share': '{count, number} of {of, number}',
  'routing.told.name-only': 'sent by name only',
  'routing.told.cut': 'description was cut',
  'routing.summary':
    '{measured, plural, =0 {No attempt was measured.} other {{right, number} of # measured attempts loaded the expected skill first.}}{unmeasured, plural, =0 {} one { # attempt was not measured.} other { # attempts were not measured.}}{unsent, plural, =0 {} one { # case was not sent.} other { # cases were not sent.}}',
  'routing.verdict.pass': 'Routing passes',
  'routing.verdict.fail': 'Routing fails',
  'routing.verdict.not-measured': 'Routing is not fully measured',
  'routing.verdict.stale': 'Routing is out of date',
  'routing.out-of-date': 'These have changed since the run: {names}.',
  'routing.out-of-date.remedy': 'One description can change where any prompt goes. Run routing again.',
  'routing.worst': 'Worst pairs',
  'routing.matrix': 'Expected skill against first loaded',
  'routing.clean': '{count, plural, one {# other skill} other {# other skills}} neither lost nor took a prompt.',
  'routing.more-pairs': '{count, plural, one {# more pair is} other {# more pairs are}} in the output of `--json`.',
  'routing.more-skills':
    'The table has the worst {count, number} of the {of, number} skills that lost or took a prompt.',
  'routing.unmeasured-row': '{name}: {count, plural, one {# attempt was} other {# attempts were}} not measured. {why}',
  'routing.next':
    'Say in the descriptions how the two skills differ, or run `skillwalk description {skill} --improve --library {library} {flags}`. Then run routing again.',
  'routing.progress': '[{progress}] {expected} → {loaded}: {prompt}',
  'routing.nothing-needed': 'Every case has a current routing result, so nothing was sent.',
  'routing.help': 'install all of a library’s skills together, and see which one each should-trigger case loads first',

  'routing.blocker':
    '{isCurrent, select, true {With the whole library installed,} other {Routing is out of date. When it last ran,}} {count, plural, one {{prompt}} other {{prompt} and # cases in all}} loaded {isNone, select, true {no skill} other {{loaded} first}} on {target}.',
  'routing.blocker.remedy':
    '{isCurrent, select, true {{isNameOnly, select, true {The agent sent this skill by name only, so its description played no part.} other {{isNone, select, true {Say in the description when to use the skill.} other {Say in the descriptions how the two skills differ.}}}} Then run routing again} other {A description or the case has changed since. Run routing again}}, with `skillwalk run <library> --routing` or on the library’s Routing tab.',
  'routing.step': 'Open routing',

  'routing.screen.title': 'Does each prompt reach the right skill?',
  'routing.screen.about':
    'Routing installs all the skills together, sends every should-trigger case, and records which skill the agent loads first.',
  'routing.screen.reading': 'Reading the library…',
  'routing.screen.again': 'Run routing…',
  'routing.screen.start': 'Start routing',
  'routing.screen.form': 'Run routing',
  'routing.screen.trust': 'Routing gives these skills to an agent, which may run their commands.',
  'routing.screen.trust.remedy': 'Start only if you trust this folder.',
  'routing.screen.running': 'Routing: {progress}',
  'routing.screen.filter': 'Filter by skill',
  'routing.screen.all-skills': 'All {count, number} skills',
  'routing.screen.more': 'Show {count, number} more',
  'routing.screen.no-pairs': 'No measured prompt went to the wrong skill.',
  'routing.screen.no-match': 'No skill matches the filter.',
  'routing.screen.capped': 'The table shows {count, number} of {of, number} skills. Use the filter to see the others.',
  'routing.screen.cell': '{expected} expected, {loaded}: {count, plural, one {# attempt} other {# attempts}}',
  'routing.screen.pair': '{expected} → {loaded}',
  'routing.screen.pair-about':
    '{count, number} of the {of, plural, one {# measured attempt} other {# measured attempts}} that expected {expected}.',
  'routing.screen.open-attempts': '{count, plural, one {Open the attempt} other {Open # attempts}}',
  'routing.screen.nothing-loaded': 'The agent replied without loading any skill.',
  'routing.screen.not-ours': 'This skill is not in the library. It comes with the agent, or is one of your own.',
  'routing.screen.name-only': 'The agent sent {name} by name only, so its description played no part.',
  'routing.screen.name-only.remedy':
    'Shorten the library’s longest descriptions, or split it. On Codex, choose “Always send descriptions”.',
  'routing.screen.cut': 'The model got only the start of the description of {name}.',
  'routing.screen.cut.remedy': 'An attempt’s “Skill list” shows how much. Put what tells the skill apart first.',

  'improve.no-description': 'The skill has no description to compare with.',
  'improve.no-description.remedy': 'Write a first one in SKILL.md.',
  'improve.too-few':
    'There are too few cases to choose a description on some and confirm it on others: {positive, number} should trigger, and {negative, number} should not.',
  'improve.too-few.remedy':
    'Add cases until there are {least, number} of each kind. A neighbour skill’s should-trigger cases count as should-not-trigger ones.',
  'improve.unmeasured': 'Too few attempts were measured to compare descriptions.',
  'improve.unmeasured.remedy': 'Open the run in History to see why.',
  'improve.not-sent': 'The agent told the model only this skill’s name, so no description could make a difference.',
  'improve.not-sent.remedy':
    'On Codex, use `--send-descriptions`, or a configuration with “Always send descriptions”. In a large library, shorten the other descriptions or use fewer neighbours.',
  'improve.never-loads':
    'The skill did not load even when it was invoked by name, so its description is not the cause.',
  'improve.never-loads.remedy': 'Run the agent’s self-test, and check the skill.',
  'improve.cancelled': 'The comparison was cancelled.',
  'improve.cancelled.remedy': 'SKILL.md has not changed.',
  'improve.running': 'Descriptions are still being compared.',
  'improve.running.remedy': 'Wait for it, or cancel it under “Try a description” on Overview.',
  'improve.plan':
    'This makes at most {attempts, number} attempts, and {rounds, plural, one {# model call} other {# model calls}} for proposals. It chooses on {visible, number} cases, and confirms once on {heldOut, number} held-out cases that the proposing model never sees.',
  'improve.neighbours':
    '{neighbours, plural, =0 {No neighbour skill is installed, so nothing shows whether a description takes another skill’s prompts.} one {# neighbour skill is installed too.} other {# neighbour skills are installed too.}}{guards, plural, =0 {} one { # of the cases is a neighbour’s, and this skill must not take it.} other { # of the cases are the neighbours’, and this skill must not take them.}}',
  'improve.steals': 'It takes prompts from {names}.',
  'improve.no-proposal': 'The model proposed no new, usable description.',
  'improve.compared.held-out':
    'On the held-out cases, the new description was right in {after, number} of {afterOf, number} attempts, and the current one in {before, number} of {beforeOf, number}.',
  'improve.compared.all':
    'The new description was right in {after, number} of {afterOf, number} attempts, and the current one in {before, number} of {beforeOf, number}.',
  'improve.partly-measured':
    '{count, plural, one {# case was} other {# cases were}} measured with only one of the two descriptions.',
  'improve.stage.current': 'Sampling the current description.',
  'improve.stage.proposing': 'Round {round, number} of {rounds, number}: asking for a description.',
  'improve.stage.trying': 'Round {round, number} of {rounds, number}: sampling the proposal.',
  'improve.stage.confirming': 'Confirming on the held-out cases.',
  'improve.stage.done': 'Finished.',
  'improve.spent': '{attempts, number} of at most {most, number} attempts were made.',
  'improve.concluded.better': 'A better description was found.',
  'improve.concluded.better.remedy': 'Read it before you apply it: it must not promise what the skill does not do.',
  'improve.concluded.all-right': 'Keep the current description. It was right in every attempt at the visible cases.',
  'improve.concluded.all-right.remedy': 'If it goes wrong on other prompts, add them as cases.',
  'improve.concluded.no-gain':
    'Keep the current description. No proposal did better without taking a neighbour’s prompts.',
  'improve.concluded.no-gain.remedy': 'Try more rounds or another model, or write one yourself.',
  'improve.concluded.unconfirmed':
    'Keep the current description. The held-out cases did not confirm the best proposal’s gain.',
  'improve.concluded.unconfirmed.remedy': 'Add cases like those that go wrong, and try again.',
  'improve.concluded.worse': 'Keep the current description. The best proposal did worse on the held-out cases.',
  'improve.concluded.worse.remedy': 'It suited only the cases that it was chosen on.',
  'improve.round': 'Round {round, number}',
  'improve.rounds': 'Rounds',
  'improve.best': 'Best',
  'improve.visible': 'Visible cases',
  'improve.alone': 'This skill failed routing, and a trial here does not install the rest of its library.',
  'improve.alone.remedy': 'Open the skill from its library, and try the description with the library installed.',
  'improve.title': 'Improve the description',
  'improve.about':
    'A model proposes descriptions, and Skillwalk samples each of them. None of these attempts counts for the release.',
  'improve.with-library': 'Install the rest of the library too.',
  'improve.with-library.about': 'Its cases show whether a description takes another skill’s prompts.',
  'improve.start': '{isTrusted, select, true {Start} other {Trust and start}}',
  'improve.use': 'Review this text…',
  'improve.back': 'Back',

  'describe.help': 'try a new description of a skill, or have a model improve it',
  'describe.help.try': 'compare this description with the current one',
  'describe.help.improve': 'have a model propose descriptions, and confirm the best on held-out cases',
  'describe.help.rounds': 'the most descriptions to propose (default: {rounds})',
  'describe.help.library': 'install all the skills of this library too',
  'describe.help.apply': 'write the new description to SKILL.md, if it did better',
  'describe.what': 'Say what to do with the description.',
  'describe.what.remedy': 'Use `--try "new description"` or `--improve`.',
  'describe.length': 'A description has 1 to {limit, number} characters, and this one has {count, number}.',
  'describe.length.remedy': 'Give `--try` a text of that length, in quotes.',
  'describe.same': 'That is the skill’s current description.',
  'describe.same.remedy': 'Give `--try` another text, or use `skillwalk run` to test this one.',
  'describe.one-agent': 'Descriptions are compared on one agent with one model, and {count, number} were chosen.',
  'describe.one-agent.remedy': 'Name one agent with `--agent`, and give `--model` at most once.',
  'describe.kept': 'What each agent keeps of the new description:',
  'describe.plan':
    'This makes {attempts, plural, one {# attempt} other {# attempts}} on {target}: {cases, plural, one {# case} other {# cases}}, with the current description and with the new one.',
  'describe.tried.better': 'The new description does better.',
  'describe.tried.no-gain': 'The new description does no better than the current one.',
  'describe.tried.worse': 'The new description does worse.',
  'describe.guard': '{owner}’s case:',
  'describe.untouched':
    'SKILL.md has not changed.{canApply, select, true { Paste the text in, or use `--apply` next time.} other {}}',
}
