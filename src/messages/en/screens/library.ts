export const LIBRARY_SCREEN = {
  'library-screen.column.skill': 'Skill',
  'library-screen.column.errors': 'Errors',
  'library-screen.column.warnings': 'Warnings',
  'library-screen.column.notes': 'Notes',
  'library-screen.column.cases': 'Cases',
  'library-screen.column.scripts': 'Scripts',
  'library-screen.home': 'Home',
  'library-screen.rechecking':
    'Checking {count, plural, one {# skill} other {# skills}} again. These are the last results.',
  'library-screen.checking': '{done, number} of {count, plural, one {# skill} other {# skills}} checked',
  'library-screen.checked': '{count, plural, one {# skill} other {# skills}}, {broken, number} with errors',
  'library-screen.only-faults': 'With errors or warnings',
  'library-screen.filter-hint': 'Filter by name, path or description',
  'library-screen.first-finding': 'First finding',
  'library-screen.no-match': 'No skill matches.',
  'library-screen.empty': 'There is no skill in {folder} now.',
  'library-screen.more': 'Filter or sort to see the other {count, plural, one {# skill} other {# skills}}.',
}
