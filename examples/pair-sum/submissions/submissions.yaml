wrong_answer/overflow.c:
  score: 40
