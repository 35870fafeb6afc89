# One small case per rule and edge.
format: 1
cases:
  - name: far-die-is-out-of-reach
    dice:
      - { x: 0, y: 0, face: TOP }
      - { x: 2, y: 0, face: EAST }
    optimal: 5
  - name: north-is-up
    dice:
      - { x: 0, y: 0, face: NORTH }
      - { x: 0, y: 2, face: TOP }
    optimal: 1
