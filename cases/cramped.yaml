# referee cases generate --dice 8-15 --iron 2-4 --count 24 --seed 6 --rolls 12-24
format: 1
cases:
  - name: "8-dice-2-iron-1"
    dice:
      - { x: 2, y: 2, face: IRON }
      - { x: 3, y: 3, face: TOP }
      - { x: 1, y: 0, face: WEST }
      - { x: 1, y: 1, face: IRON }
      - { x: 2, y: 1, face: NORTH }
      - { x: 2, y: 0, face: EAST }
      - { x: 0, y: 0, face: BOTTOM }
      - { x: 0, y: 3, face: SOUTH }
    optimal: 13
  - name: "8-dice-3-iron-1"
    dice:
      - { x: 0, y: 2, face: EAST }
      - { x: 0, y: 1, face: TOP }
      - { x: 2, y: 0, face: WEST }
      - { x: 3, y: 3, face: WEST }
      - { x: 3, y: 1, face: IRON }
      - { x: 1, y: 1, face: IRON }
      - { x: 0, y: 3, face: IRON }
      - { x: 2, y: 3, face: NORTH }
    optimal: 12
  - name: "8-dice-4-iron-1"
    dice:
      - { x: 3, y: 2, face: IRON }
      - { x: 3, y: 0, face: EAST }
      - { x: 1, y: 3, face: TOP }
      - { x: 2, y: 3, face: IRON }
      - { x: 3, y: 1, face: IRON }
      - { x: 0, y: 3, face: IRON }
      - { x: 0, y: 2, face: NORTH }
      - { x: 0, y: 0, face: WEST }
    optimal: 12
  - name: "9-dice-2-iron-1"
    dice:
      - { x: 3, y: 1, face: TOP }
      - { x: 2, y: 1, face: NORTH }
      - { x: 2, y: 0, face: NORTH }
      - { x: 1, y: 2, face: IRON }
      - { x: 3, y: 3, face: IRON }
      - { x: 0, y: 0, face: TOP }
      - { x: 0, y: 1, face: WEST }
      - { x: 1, y: 1, face: NORTH }
      - { x: 2, y: 3, face: EAST }
    optimal: 13
  - name: "9-dice-3-iron-1"
    dice:
      - { x: 2, y: 0, face: TOP }
      - { x: 0, y: 1, face: BOTTOM }
      - { x: 3, y: 2, face: IRON }
      - { x: 3, y: 1, face: WEST }
      - { x: 1, y: 3, face: TOP }
      - { x: 0, y: 0, face: WEST }
      - { x: 1, y: 2, face: IRON }
      - { x: 2, y: 2, face: IRON }
      - { x: 0, y: 3, face: TOP }
    optimal: 12
  - name: "9-dice-4-iron-1"
    dice:
      - { x: 1, y: 1, face: NORTH }
      - { x: 2, y: 1, face: EAST }
      - { x: 3, y: 0, face: BOTTOM }
      - { x: 0, y: 0, face: WEST }
      - { x: 0, y: 1, face: IRON }
      - { x: 1, y: 2, face: IRON }
      - { x: 2, y: 2, face: IRON }
      - { x: 3, y: 3, face: IRON }
      - { x: 3, y: 2, face: TOP }
    optimal: 12
  - name: "10-dice-2-iron-1"
    dice:
      - { x: 3, y: 3, face: IRON }
      - { x: 0, y: 0, face: NORTH }
      - { x: 1, y: 0, face: EAST }
      - { x: 0, y: 1, face: NORTH }
      - { x: 0, y: 2, face: WEST }
      - { x: 1, y: 1, face: IRON }
      - { x: 2, y: 3, face: BOTTOM }
      - { x: 1, y: 2, face: NORTH }
      - { x: 3, y: 1, face: EAST }
      - { x: 3, y: 0, face: TOP }
    optimal: 13
  - name: "10-dice-3-iron-1"
    dice:
      - { x: 1, y: 2, face: NORTH }
      - { x: 3, y: 3, face: TOP }
      - { x: 1, y: 1, face: NORTH }
      - { x: 2, y: 3, face: BOTTOM }
      - { x: 0, y: 0, face: NORTH }
      - { x: 0, y: 1, face: BOTTOM }
      - { x: 0, y: 2, face: IRON }
      - { x: 3, y: 2, face: IRON }
      - { x: 2, y: 1, face: IRON }
      - { x: 3, y: 0, face: NORTH }
    optimal: 13
  - name: "10-dice-4-iron-1"
    dice:
      - { x: 3, y: 1, face: IRON }
      - { x: 3, y: 3, face: IRON }
      - { x: 1, y: 3, face: TOP }
      - { x: 0, y: 0, face: EAST }
      - { x: 1, y: 2, face: IRON }
      - { x: 3, y: 2, face: TOP }
      - { x: 2, y: 0, face: IRON }
      - { x: 0, y: 3, face: EAST }
      - { x: 2, y: 3, face: TOP }
      - { x: 2, y: 2, face: TOP }
    optimal: 14
  - name: "11-dice-2-iron-1"
    dice:
      - { x: 1, y: 0, face: TOP }
      - { x: 1, y: 1, face: NORTH }
      - { x: 1, y: 2, face: EAST }
      - { x: 3, y: 0, face: TOP }
      - { x: 3, y: 1, face: IRON }
      - { x: 1, y: 3, face: IRON }
      - { x: 2, y: 1, face: EAST }
      - { x: 2, y: 3, face: EAST }
      - { x: 0, y: 3, face: NORTH }
      - { x: 2, y: 2, face: SOUTH }
      - { x: 3, y: 2, face: EAST }
    optimal: 14
  - name: "11-dice-3-iron-1"
    dice:
      - { x: 0, y: 2, face: IRON }
      - { x: 3, y: 3, face: TOP }
      - { x: 3, y: 1, face: EAST }
      - { x: 2, y: 3, face: IRON }
      - { x: 3, y: 0, face: WEST }
      - { x: 2, y: 0, face: BOTTOM }
      - { x: 1, y: 0, face: WEST }
      - { x: 3, y: 2, face: SOUTH }
      - { x: 0, y: 1, face: EAST }
      - { x: 2, y: 1, face: SOUTH }
      - { x: 0, y: 3, face: IRON }
    optimal: 14
  - name: "11-dice-4-iron-1"
    dice:
      - { x: 2, y: 0, face: TOP }
      - { x: 1, y: 1, face: NORTH }
      - { x: 3, y: 3, face: TOP }
      - { x: 2, y: 2, face: IRON }
      - { x: 1, y: 0, face: TOP }
      - { x: 3, y: 2, face: IRON }
      - { x: 2, y: 3, face: NORTH }
      - { x: 0, y: 1, face: IRON }
      - { x: 0, y: 0, face: IRON }
      - { x: 2, y: 1, face: TOP }
      - { x: 1, y: 2, face: EAST }
    optimal: 12
  - name: "12-dice-2-iron-1"
    dice:
      - { x: 3, y: 3, face: IRON }
      - { x: 2, y: 1, face: TOP }
      - { x: 1, y: 3, face: SOUTH }
      - { x: 0, y: 1, face: IRON }
      - { x: 2, y: 3, face: BOTTOM }
      - { x: 3, y: 1, face: EAST }
      - { x: 3, y: 2, face: TOP }
      - { x: 2, y: 2, face: WEST }
      - { x: 2, y: 0, face: SOUTH }
      - { x: 3, y: 0, face: NORTH }
      - { x: 1, y: 1, face: TOP }
      - { x: 1, y: 2, face: NORTH }
    optimal: 19
  - name: "12-dice-3-iron-1"
    dice:
      - { x: 1, y: 0, face: IRON }
      - { x: 1, y: 2, face: WEST }
      - { x: 3, y: 3, face: EAST }
      - { x: 2, y: 1, face: IRON }
      - { x: 3, y: 0, face: TOP }
      - { x: 1, y: 1, face: TOP }
      - { x: 0, y: 2, face: EAST }
      - { x: 3, y: 2, face: NORTH }
      - { x: 0, y: 0, face: IRON }
      - { x: 3, y: 1, face: TOP }
      - { x: 2, y: 3, face: TOP }
      - { x: 1, y: 3, face: TOP }
    optimal: 15
  - name: "12-dice-4-iron-1"
    dice:
      - { x: 2, y: 2, face: IRON }
      - { x: 1, y: 3, face: IRON }
      - { x: 1, y: 2, face: IRON }
      - { x: 2, y: 1, face: SOUTH }
      - { x: 2, y: 3, face: TOP }
      - { x: 2, y: 0, face: NORTH }
      - { x: 1, y: 1, face: BOTTOM }
      - { x: 0, y: 1, face: TOP }
      - { x: 3, y: 1, face: NORTH }
      - { x: 3, y: 0, face: EAST }
      - { x: 0, y: 0, face: IRON }
      - { x: 1, y: 0, face: NORTH }
    optimal: 12
  - name: "13-dice-2-iron-1"
    dice:
      - { x: 3, y: 1, face: SOUTH }
      - { x: 3, y: 2, face: SOUTH }
      - { x: 1, y: 0, face: NORTH }
      - { x: 3, y: 3, face: IRON }
      - { x: 2, y: 3, face: NORTH }
      - { x: 0, y: 3, face: BOTTOM }
      - { x: 2, y: 2, face: SOUTH }
      - { x: 0, y: 1, face: BOTTOM }
      - { x: 1, y: 1, face: EAST }
      - { x: 1, y: 2, face: WEST }
      - { x: 0, y: 2, face: WEST }
      - { x: 0, y: 0, face: BOTTOM }
      - { x: 2, y: 1, face: IRON }
    optimal: 23
  - name: "13-dice-3-iron-1"
    dice:
      - { x: 3, y: 1, face: TOP }
      - { x: 2, y: 3, face: NORTH }
      - { x: 1, y: 1, face: WEST }
      - { x: 2, y: 2, face: NORTH }
      - { x: 0, y: 2, face: IRON }
      - { x: 3, y: 3, face: TOP }
      - { x: 3, y: 0, face: IRON }
      - { x: 2, y: 1, face: IRON }
      - { x: 0, y: 0, face: TOP }
      - { x: 1, y: 2, face: EAST }
      - { x: 2, y: 0, face: EAST }
      - { x: 1, y: 0, face: NORTH }
      - { x: 3, y: 2, face: TOP }
    optimal: 13
  - name: "13-dice-4-iron-1"
    dice:
      - { x: 2, y: 2, face: EAST }
      - { x: 0, y: 1, face: IRON }
      - { x: 0, y: 0, face: IRON }
      - { x: 2, y: 0, face: TOP }
      - { x: 3, y: 1, face: TOP }
      - { x: 1, y: 3, face: TOP }
      - { x: 0, y: 2, face: SOUTH }
      - { x: 2, y: 1, face: SOUTH }
      - { x: 3, y: 2, face: NORTH }
      - { x: 0, y: 3, face: SOUTH }
      - { x: 1, y: 1, face: IRON }
      - { x: 3, y: 3, face: IRON }
      - { x: 3, y: 0, face: TOP }
    optimal: 17
  - name: "14-dice-2-iron-1"
    dice:
      - { x: 0, y: 0, face: NORTH }
      - { x: 3, y: 0, face: IRON }
      - { x: 0, y: 1, face: WEST }
      - { x: 2, y: 0, face: TOP }
      - { x: 2, y: 1, face: TOP }
      - { x: 2, y: 2, face: IRON }
      - { x: 3, y: 1, face: TOP }
      - { x: 1, y: 2, face: NORTH }
      - { x: 1, y: 3, face: EAST }
      - { x: 1, y: 1, face: NORTH }
      - { x: 1, y: 0, face: WEST }
      - { x: 3, y: 3, face: TOP }
      - { x: 0, y: 2, face: SOUTH }
      - { x: 3, y: 2, face: TOP }
    optimal: 19
  - name: "14-dice-3-iron-1"
    dice:
      - { x: 0, y: 3, face: TOP }
      - { x: 2, y: 2, face: WEST }
      - { x: 3, y: 1, face: BOTTOM }
      - { x: 0, y: 0, face: NORTH }
      - { x: 1, y: 3, face: IRON }
      - { x: 3, y: 2, face: TOP }
      - { x: 1, y: 2, face: EAST }
      - { x: 2, y: 1, face: NORTH }
      - { x: 0, y: 1, face: NORTH }
      - { x: 3, y: 3, face: TOP }
      - { x: 0, y: 2, face: WEST }
      - { x: 2, y: 3, face: IRON }
      - { x: 1, y: 1, face: IRON }
      - { x: 1, y: 0, face: EAST }
    optimal: 20
  - name: "14-dice-4-iron-1"
    dice:
      - { x: 2, y: 1, face: NORTH }
      - { x: 0, y: 1, face: IRON }
      - { x: 0, y: 2, face: TOP }
      - { x: 1, y: 0, face: TOP }
      - { x: 2, y: 3, face: SOUTH }
      - { x: 1, y: 2, face: BOTTOM }
      - { x: 3, y: 0, face: IRON }
      - { x: 0, y: 3, face: IRON }
      - { x: 2, y: 2, face: NORTH }
      - { x: 3, y: 1, face: TOP }
      - { x: 3, y: 3, face: BOTTOM }
      - { x: 0, y: 0, face: TOP }
      - { x: 1, y: 1, face: IRON }
      - { x: 1, y: 3, face: TOP }
    optimal: 12
  - name: "15-dice-2-iron-1"
    dice:
      - { x: 3, y: 0, face: TOP }
      - { x: 0, y: 2, face: BOTTOM }
      - { x: 3, y: 2, face: TOP }
      - { x: 1, y: 3, face: SOUTH }
      - { x: 2, y: 0, face: EAST }
      - { x: 3, y: 3, face: IRON }
      - { x: 1, y: 2, face: NORTH }
      - { x: 0, y: 0, face: NORTH }
      - { x: 2, y: 3, face: BOTTOM }
      - { x: 3, y: 1, face: IRON }
      - { x: 0, y: 1, face: NORTH }
      - { x: 1, y: 1, face: TOP }
      - { x: 0, y: 3, face: WEST }
      - { x: 2, y: 2, face: BOTTOM }
      - { x: 1, y: 0, face: EAST }
    optimal: 18
  - name: "15-dice-3-iron-1"
    dice:
      - { x: 0, y: 0, face: WEST }
      - { x: 3, y: 2, face: TOP }
      - { x: 3, y: 1, face: BOTTOM }
      - { x: 0, y: 2, face: IRON }
      - { x: 1, y: 3, face: BOTTOM }
      - { x: 1, y: 1, face: WEST }
      - { x: 1, y: 0, face: EAST }
      - { x: 2, y: 1, face: EAST }
      - { x: 3, y: 3, face: TOP }
      - { x: 0, y: 1, face: SOUTH }
      - { x: 1, y: 2, face: SOUTH }
      - { x: 0, y: 3, face: TOP }
      - { x: 3, y: 0, face: IRON }
      - { x: 2, y: 0, face: IRON }
      - { x: 2, y: 2, face: TOP }
    optimal: 24
  - name: "15-dice-4-iron-1"
    dice:
      - { x: 3, y: 2, face: IRON }
      - { x: 2, y: 3, face: IRON }
      - { x: 1, y: 2, face: WEST }
      - { x: 1, y: 3, face: IRON }
      - { x: 3, y: 0, face: EAST }
      - { x: 1, y: 1, face: TOP }
      - { x: 0, y: 1, face: IRON }
      - { x: 3, y: 3, face: TOP }
      - { x: 2, y: 2, face: SOUTH }
      - { x: 2, y: 0, face: TOP }
      - { x: 0, y: 3, face: TOP }
      - { x: 0, y: 2, face: TOP }
      - { x: 3, y: 1, face: NORTH }
      - { x: 0, y: 0, face: WEST }
      - { x: 2, y: 1, face: WEST }
    optimal: 21
