# Students see these boards in their feedback.
format: 1
time_limit: 1s
cases:
  - name: one-roll
    dice:
      - { x: 0, y: 0, face: WEST }
      - { x: 2, y: 0, face: TOP }
  - name: far-die
    dice:
      - { x: 0, y: 0, face: TOP }
      - { x: 2, y: 0, face: EAST }
