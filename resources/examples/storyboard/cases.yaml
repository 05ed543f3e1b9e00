checks:
  board:
    file_exists: [board.svg]
    file_contains:
      shots.md: '## Shots'

cases:
  - id: lighthouse
    prompt: 'Storyboard this: a lighthouse keeper guides a small boat home through a storm.'
    should_trigger: true
    expected_checks: [board]
  - id: fisherman
    prompt: 帮我画个分镜：老渔夫清晨出海，傍晚空手而归，孙女在岸边等他。
    should_trigger: true
    expected_checks: [board]
  - { prompt: I need a shot list for a 15-second advert about a raincoat, should_trigger: true }
  - { prompt: How would you film a regatta at dawn? Sketch the shots., should_trigger: true }
  - { prompt: Write a short story about a lighthouse, should_trigger: false }
  - { prompt: Trim the first ten seconds off my video, should_trigger: false }
  - { prompt: Set up a board for our sprint's user stories, should_trigger: false }
  - { prompt: 分镜师一般工资多少？, should_trigger: false }
  - { prompt: Make me a storyboard, should_trigger: boundary, expected: Asks for a story }
  - {
      prompt: Storyboard all of War and Peace in three panels,
      should_trigger: boundary,
      expected: Says what it had to leave out,
    }
