kind: preference
rubric:
  Structure:
    1: No beginning, turn or end
    3: All three, unevenly
    5: Each shot earns the next
  Nothing missing:
    1: A main beat is absent
    3: The beats, but no detail
    5: Every beat, and the sound
  Order:
    1: It cannot be followed
    5: It reads with no captions
