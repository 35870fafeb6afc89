# Students learn only how many of these they passed.
format: 1
weight: 3
hidden: true
time_limit: 1s
cases:
  - name: north
    dice:
      - { x: 0, y: 0, face: NORTH }
      - { x: 0, y: 2, face: TOP }
  - name: bottom
    dice:
      - { x: 0, y: 3, face: BOTTOM }
      - { x: 3, y: 3, face: TOP }
  - name: iron
    dice:
      - { x: 1, y: 0, face: IRON }
      - { x: 0, y: 0, face: TOP }
      - { x: 3, y: 0, face: TOP }
  - name: walk
    dice:
      - { x: 3, y: 1, face: TOP }
      - { x: 3, y: 0, face: NORTH }
