# referee cases generate --dice 3-7 --iron 1-2 --count 30 --seed 5 --rolls 4-16
format: 1
cases:
  - name: "3-dice-1-iron-1"
    dice:
      - { x: 1, y: 0, face: EAST }
      - { x: 0, y: 1, face: NORTH }
      - { x: 2, y: 2, face: IRON }
    optimal: 5
  - name: "3-dice-1-iron-2"
    dice:
      - { x: 0, y: 1, face: SOUTH }
      - { x: 2, y: 2, face: IRON }
      - { x: 3, y: 3, face: SOUTH }
    optimal: 5
  - name: "3-dice-1-iron-3"
    dice:
      - { x: 1, y: 3, face: BOTTOM }
      - { x: 2, y: 0, face: NORTH }
      - { x: 3, y: 3, face: IRON }
    optimal: 7
  - name: "3-dice-2-iron-1"
    dice:
      - { x: 0, y: 0, face: WEST }
      - { x: 1, y: 2, face: IRON }
      - { x: 2, y: 3, face: IRON }
    optimal: 4
  - name: "3-dice-2-iron-2"
    dice:
      - { x: 2, y: 3, face: IRON }
      - { x: 1, y: 3, face: IRON }
      - { x: 3, y: 3, face: SOUTH }
    optimal: 4
  - name: "3-dice-2-iron-3"
    dice:
      - { x: 2, y: 2, face: IRON }
      - { x: 3, y: 2, face: IRON }
      - { x: 3, y: 1, face: SOUTH }
    optimal: 4
  - name: "4-dice-1-iron-1"
    dice:
      - { x: 3, y: 3, face: IRON }
      - { x: 0, y: 3, face: WEST }
      - { x: 2, y: 3, face: SOUTH }
      - { x: 2, y: 2, face: TOP }
    optimal: 6
  - name: "4-dice-1-iron-2"
    dice:
      - { x: 0, y: 0, face: NORTH }
      - { x: 3, y: 2, face: IRON }
      - { x: 3, y: 3, face: SOUTH }
      - { x: 2, y: 3, face: BOTTOM }
    optimal: 8
  - name: "4-dice-1-iron-3"
    dice:
      - { x: 2, y: 3, face: NORTH }
      - { x: 3, y: 3, face: NORTH }
      - { x: 0, y: 3, face: TOP }
      - { x: 1, y: 3, face: IRON }
    optimal: 8
  - name: "4-dice-2-iron-1"
    dice:
      - { x: 1, y: 2, face: EAST }
      - { x: 0, y: 0, face: IRON }
      - { x: 1, y: 1, face: IRON }
      - { x: 1, y: 3, face: WEST }
    optimal: 4
  - name: "4-dice-2-iron-2"
    dice:
      - { x: 2, y: 2, face: IRON }
      - { x: 1, y: 0, face: IRON }
      - { x: 1, y: 2, face: NORTH }
      - { x: 2, y: 1, face: TOP }
    optimal: 5
  - name: "4-dice-2-iron-3"
    dice:
      - { x: 0, y: 0, face: SOUTH }
      - { x: 1, y: 3, face: IRON }
      - { x: 2, y: 3, face: IRON }
      - { x: 3, y: 3, face: NORTH }
    optimal: 6
  - name: "5-dice-1-iron-1"
    dice:
      - { x: 3, y: 3, face: SOUTH }
      - { x: 2, y: 2, face: TOP }
      - { x: 1, y: 1, face: TOP }
      - { x: 1, y: 2, face: NORTH }
      - { x: 2, y: 1, face: IRON }
    optimal: 5
  - name: "5-dice-1-iron-2"
    dice:
      - { x: 0, y: 2, face: TOP }
      - { x: 2, y: 2, face: NORTH }
      - { x: 3, y: 1, face: IRON }
      - { x: 3, y: 3, face: EAST }
      - { x: 1, y: 3, face: TOP }
    optimal: 8
  - name: "5-dice-1-iron-3"
    dice:
      - { x: 2, y: 0, face: SOUTH }
      - { x: 1, y: 3, face: EAST }
      - { x: 3, y: 3, face: TOP }
      - { x: 2, y: 3, face: TOP }
      - { x: 3, y: 2, face: IRON }
    optimal: 8
  - name: "5-dice-2-iron-1"
    dice:
      - { x: 0, y: 1, face: BOTTOM }
      - { x: 2, y: 0, face: IRON }
      - { x: 1, y: 1, face: SOUTH }
      - { x: 3, y: 1, face: SOUTH }
      - { x: 0, y: 0, face: IRON }
    optimal: 4
  - name: "5-dice-2-iron-2"
    dice:
      - { x: 0, y: 2, face: NORTH }
      - { x: 1, y: 0, face: TOP }
      - { x: 1, y: 1, face: IRON }
      - { x: 0, y: 0, face: NORTH }
      - { x: 2, y: 0, face: IRON }
    optimal: 5
  - name: "5-dice-2-iron-3"
    dice:
      - { x: 2, y: 3, face: TOP }
      - { x: 0, y: 2, face: TOP }
      - { x: 2, y: 0, face: IRON }
      - { x: 3, y: 1, face: SOUTH }
      - { x: 1, y: 2, face: IRON }
    optimal: 9
  - name: "6-dice-1-iron-1"
    dice:
      - { x: 2, y: 2, face: TOP }
      - { x: 3, y: 1, face: TOP }
      - { x: 1, y: 1, face: NORTH }
      - { x: 2, y: 1, face: IRON }
      - { x: 0, y: 3, face: WEST }
      - { x: 1, y: 3, face: EAST }
    optimal: 6
  - name: "6-dice-1-iron-2"
    dice:
      - { x: 0, y: 2, face: TOP }
      - { x: 2, y: 3, face: WEST }
      - { x: 3, y: 2, face: IRON }
      - { x: 3, y: 0, face: TOP }
      - { x: 0, y: 0, face: SOUTH }
      - { x: 3, y: 1, face: TOP }
    optimal: 11
  - name: "6-dice-1-iron-3"
    dice:
      - { x: 3, y: 0, face: WEST }
      - { x: 2, y: 2, face: NORTH }
      - { x: 1, y: 0, face: WEST }
      - { x: 2, y: 3, face: SOUTH }
      - { x: 0, y: 1, face: WEST }
      - { x: 1, y: 2, face: IRON }
    optimal: 12
  - name: "6-dice-2-iron-1"
    dice:
      - { x: 0, y: 2, face: NORTH }
      - { x: 1, y: 2, face: IRON }
      - { x: 2, y: 3, face: IRON }
      - { x: 3, y: 2, face: TOP }
      - { x: 0, y: 1, face: SOUTH }
      - { x: 1, y: 3, face: TOP }
    optimal: 6
  - name: "6-dice-2-iron-2"
    dice:
      - { x: 1, y: 1, face: EAST }
      - { x: 3, y: 1, face: BOTTOM }
      - { x: 0, y: 2, face: TOP }
      - { x: 3, y: 2, face: TOP }
      - { x: 2, y: 2, face: IRON }
      - { x: 3, y: 3, face: IRON }
    optimal: 6
  - name: "6-dice-2-iron-3"
    dice:
      - { x: 3, y: 0, face: BOTTOM }
      - { x: 2, y: 2, face: IRON }
      - { x: 2, y: 3, face: EAST }
      - { x: 0, y: 1, face: TOP }
      - { x: 3, y: 3, face: TOP }
      - { x: 3, y: 2, face: IRON }
    optimal: 7
  - name: "7-dice-1-iron-1"
    dice:
      - { x: 0, y: 3, face: TOP }
      - { x: 1, y: 0, face: TOP }
      - { x: 1, y: 3, face: SOUTH }
      - { x: 3, y: 0, face: IRON }
      - { x: 0, y: 0, face: WEST }
      - { x: 0, y: 2, face: TOP }
      - { x: 1, y: 2, face: TOP }
    optimal: 8
  - name: "7-dice-1-iron-2"
    dice:
      - { x: 3, y: 3, face: EAST }
      - { x: 0, y: 0, face: TOP }
      - { x: 1, y: 1, face: IRON }
      - { x: 0, y: 1, face: TOP }
      - { x: 3, y: 0, face: SOUTH }
      - { x: 1, y: 0, face: WEST }
      - { x: 0, y: 2, face: TOP }
    optimal: 10
  - name: "7-dice-1-iron-3"
    dice:
      - { x: 3, y: 1, face: WEST }
      - { x: 1, y: 0, face: NORTH }
      - { x: 1, y: 2, face: NORTH }
      - { x: 3, y: 0, face: BOTTOM }
      - { x: 0, y: 2, face: TOP }
      - { x: 3, y: 2, face: TOP }
      - { x: 0, y: 0, face: IRON }
    optimal: 11
  - name: "7-dice-2-iron-1"
    dice:
      - { x: 0, y: 1, face: IRON }
      - { x: 1, y: 3, face: SOUTH }
      - { x: 3, y: 1, face: NORTH }
      - { x: 1, y: 1, face: IRON }
      - { x: 1, y: 0, face: TOP }
      - { x: 3, y: 3, face: EAST }
      - { x: 2, y: 1, face: WEST }
    optimal: 6
  - name: "7-dice-2-iron-2"
    dice:
      - { x: 3, y: 1, face: EAST }
      - { x: 1, y: 2, face: BOTTOM }
      - { x: 1, y: 1, face: TOP }
      - { x: 2, y: 3, face: EAST }
      - { x: 0, y: 1, face: IRON }
      - { x: 2, y: 0, face: IRON }
      - { x: 3, y: 0, face: TOP }
    optimal: 6
  - name: "7-dice-2-iron-3"
    dice:
      - { x: 0, y: 3, face: TOP }
      - { x: 3, y: 3, face: TOP }
      - { x: 0, y: 1, face: IRON }
      - { x: 2, y: 0, face: TOP }
      - { x: 1, y: 1, face: NORTH }
      - { x: 3, y: 0, face: EAST }
      - { x: 3, y: 2, face: IRON }
    optimal: 9
