# One small case per rule and edge.
format: 1
cases:
  - name: right-lifts-west
    dice:
      - { x: 1, y: 2, face: WEST }
      - { x: 3, y: 2, face: TOP }
    optimal: 1
  - name: left-lifts-east
    dice:
      - { x: 3, y: 1, face: EAST }
      - { x: 1, y: 1, face: TOP }
    optimal: 1
  - name: down-lifts-north
    dice:
      - { x: 0, y: 0, face: NORTH }
      - { x: 0, y: 2, face: TOP }
    optimal: 1
  - name: up-lifts-south
    dice:
      - { x: 2, y: 3, face: SOUTH }
      - { x: 2, y: 1, face: TOP }
    optimal: 1
  - name: bottom-needs-two
    dice:
      - { x: 0, y: 3, face: BOTTOM }
      - { x: 3, y: 3, face: TOP }
    optimal: 2
  - name: side-six-stays-put
    dice:
      - { x: 0, y: 0, face: NORTH }
      - { x: 3, y: 1, face: TOP }
    optimal: 3
  - name: far-die-too-far
    dice:
      - { x: 0, y: 0, face: TOP }
      - { x: 2, y: 0, face: EAST }
    optimal: 5
  - name: rossi-follows-roll
    dice:
      - { x: 3, y: 2, face: TOP }
      - { x: 3, y: 1, face: TOP }
      - { x: 3, y: 3, face: SOUTH }
    optimal: 2
  - name: iron-never-moves
    dice:
      - { x: 2, y: 3, face: TOP }
      - { x: 1, y: 2, face: IRON }
      - { x: 1, y: 3, face: SOUTH }
    optimal: 5
  - name: walk-over-iron
    dice:
      - { x: 1, y: 2, face: SOUTH }
      - { x: 2, y: 1, face: IRON }
      - { x: 3, y: 2, face: SOUTH }
    optimal: 4
  - name: no-diagonal-walk
    dice:
      - { x: 3, y: 2, face: NORTH }
      - { x: 3, y: 3, face: EAST }
    optimal: 4
  - name: no-diagonal-group
    dice:
      - { x: 2, y: 2, face: WEST }
      - { x: 0, y: 1, face: TOP }
    optimal: 4
  - name: end-as-one-group
    dice:
      - { x: 2, y: 3, face: SOUTH }
      - { x: 0, y: 2, face: TOP }
    optimal: 2
  - name: iron-joins-group
    dice:
      - { x: 0, y: 2, face: TOP }
      - { x: 2, y: 1, face: TOP }
      - { x: 1, y: 1, face: IRON }
    optimal: 3
  - name: rows-do-not-wrap
    dice:
      - { x: 1, y: 3, face: EAST }
      - { x: 3, y: 1, face: TOP }
    optimal: 3
  - name: stay-on-the-board
    dice:
      - { x: 1, y: 1, face: TOP }
      - { x: 0, y: 1, face: SOUTH }
      - { x: 1, y: 2, face: IRON }
    optimal: 5
  - name: taken-cell-blocks
    dice:
      - { x: 0, y: 3, face: NORTH }
      - { x: 0, y: 1, face: TOP }
    optimal: 5
  - name: walk-to-neighbour
    dice:
      - { x: 3, y: 1, face: TOP }
      - { x: 3, y: 0, face: NORTH }
    optimal: 2
  - name: group-limits-rolls
    dice:
      - { x: 2, y: 2, face: SOUTH }
      - { x: 1, y: 3, face: SOUTH }
      - { x: 0, y: 1, face: TOP }
    optimal: 4
  - name: already-solved
    dice:
      - { x: 1, y: 1, face: TOP }
      - { x: 2, y: 1, face: IRON }
    optimal: 0
  - name: two-digit-id
    dice:
      - { x: 0, y: 0, face: TOP }
      - { x: 1, y: 0, face: TOP }
      - { x: 2, y: 0, face: TOP }
      - { x: 3, y: 0, face: TOP }
      - { x: 0, y: 1, face: TOP }
      - { x: 1, y: 1, face: TOP }
      - { x: 2, y: 1, face: TOP }
      - { x: 3, y: 1, face: TOP }
      - { x: 0, y: 2, face: TOP }
      - { x: 1, y: 2, face: TOP }
      - { x: 2, y: 2, face: TOP }
      - { x: 3, y: 2, face: TOP }
      - { x: 0, y: 3, face: TOP }
      - { x: 1, y: 3, face: TOP }
      - { x: 2, y: 3, face: WEST }
    optimal: 1
